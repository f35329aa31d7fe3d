package dev.cairn.domain.llm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.redact.Redactor;
import dev.cairn.domain.llm.LlmPauseService.EndpointHealth;
import dev.cairn.models.llm.ChatEndpoint;
import dev.cairn.models.llm.Completion;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmSettings;
import dev.cairn.models.llm.Prompt;
import dev.cairn.models.llm.ReplyJsonExtractor;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes every call to a language model: the server's LLM, or a user's own model on that user's machine. It redacts the
 * prompt, and refuses the call if the space has turned the LLM off. For the server's LLM it also obeys {@link LlmPauseService}
 * and the daily token cap, and counts tokens.
 */
@Singleton
public class MeteredLlm {
    /**
     * Work that is not urgent ({@link LlmCallAccount#backlog}) stops at this fraction of the daily token cap, which leaves
     * the rest for new conversations.
     */
    private static final double BACKLOG_SHARE = 0.8;

    private final ChatEndpoint endpoint;
    private final OwnModelClient ownModel;
    private final LlmSettings settings;
    private final LlmPauseService pause;
    private final LlmSwitchRepository switches;
    private final LlmUsageRepository usage;
    private final Redactor redactor;
    private final MeterRegistry metrics;

    MeteredLlm(
            ChatEndpoint endpoint,
            OwnModelClient ownModel,
            LlmSettings settings,
            LlmPauseService pause,
            LlmSwitchRepository switches,
            LlmUsageRepository usage,
            Redactor redactor,
            MeterRegistry metrics) {
        this.metrics = metrics;
        this.endpoint = endpoint;
        this.ownModel = ownModel;
        this.settings = settings;
        this.pause = pause;
        this.switches = switches;
        this.usage = usage;
        this.redactor = redactor;
    }

    /** Returns whether the server has an LLM that may see this space's text, even if it is paused or capped. */
    public boolean isOn(long spaceId) {
        return endpoint.isConfigured() && switches.isAllowed(spaceId);
    }

    /**
     * Returns whether the account has a model to call (the server's LLM or the user's own), and its space allows LLM
     * calls.
     */
    public boolean isOn(LlmCallAccount payer) {
        return (endpoint.isConfigured() || usesOwnModel(payer)) && switches.isAllowed(payer.spaceId());
    }

    public boolean usesOwnModel(LlmCallAccount payer) {
        return ownModel.serves(payer);
    }

    /** Returns the reason for which a call would be refused now, without making one. */
    public Optional<Reason> refusalReason(LlmCallAccount payer) {
        return refusalReason(payer, usesOwnModel(payer), health());
    }

    /**
     * Returns whether the server's LLM can take work that is not urgent: it is configured, is not paused, and has used
     * less than {@link #BACKLOG_SHARE} of the daily cap. Whether a space allows LLM calls is not checked.
     */
    public boolean takesBacklog() {
        return refusalReason(true, health()).isEmpty();
    }

    /** Asks the model once, with CAIRN_LLM_TIMEOUT as the time limit. */
    public <T> T ask(LlmCallAccount payer, Prompt prompt, Function<JsonNode, Optional<T>> reader) {
        return ask(payer, prompt, settings.timeout(), reader);
    }

    /**
     * Asks the model once. Call this on a worker thread with no transaction open.
     *
     * @param reader converts the reply's JSON to the answer, or returns empty if it has the wrong shape
     * @throws LlmFailure whenever there is no answer
     * @throws dev.cairn.store.jobs.JobHandler.Suspended while the user's own model has yet to answer
     */
    public <T> T ask(LlmCallAccount payer, Prompt prompt, Duration limit, Function<JsonNode, Optional<T>> reader) {
        boolean own = usesOwnModel(payer);
        EndpointHealth health = health();
        refusalReason(payer, own, health).ifPresent(reason -> {
            throw new LlmFailure(reason);
        });
        Prompt redacted =
                new Prompt(prompt.instructions(), redactor.redact(prompt.data()).text());
        Function<String, Optional<T>> read =
                text -> ReplyJsonExtractor.find(text).flatMap(reader);
        if (own) {
            return ownModel.ask(payer, redacted, read);
        }
        Completion completion = complete(payer, redacted, limit, health);
        if (completion.fault() != null) {
            throw new LlmFailure(completion.fault());
        }
        return read.apply(completion.text()).orElseThrow(() -> new LlmFailure(Reason.REPLY_UNUSABLE));
    }

    public LlmStatus status(long userId) {
        EndpointHealth health = health();
        Optional<Reason> obstacle = refusalReason(false, health);
        Reason reason = obstacle.orElse(health.lastFailure());
        return new LlmStatus(
                reason != null && obstacle.isEmpty() ? "failing" : state(reason),
                endpoint.isConfigured() ? settings.model().orElse(null) : null,
                reason == null ? null : reason.code(),
                reason == null ? null : reason.detail(),
                health.pausedSince(),
                settings.dailyTokens(),
                usage.today(),
                usage.today(userId));
    }

    private EndpointHealth health() {
        return endpoint.isConfigured() ? pause.health() : EndpointHealth.HEALTHY;
    }

    private Completion complete(LlmCallAccount payer, Prompt prompt, Duration limit, EndpointHealth before) {
        try {
            Completion completion = endpoint.complete(prompt, limit);
            charge(payer, completion.tokens());
            pause.afterAnswer(before);
            metrics.counter("cairn.llm.calls", "outcome", "answered").increment();
            return completion;
        } catch (LlmFailure failure) {
            // A provider still bills the prompt of a call that timed out.
            if (failure.reason() == Reason.TIMED_OUT) {
                charge(payer, prompt.estimatedTokens());
            }
            metrics.counter("cairn.llm.calls", "outcome", failure.reason().code())
                    .increment();
            pause.afterFailure(before, failure);
            throw failure;
        }
    }

    private void charge(LlmCallAccount payer, long tokens) {
        usage.add(payer.userId(), payer.jobId(), tokens);
        metrics.counter("cairn.llm.tokens").increment((double) tokens);
    }

    private Optional<Reason> refusalReason(LlmCallAccount payer, boolean own, EndpointHealth health) {
        if ((own || endpoint.isConfigured()) && !switches.isAllowed(payer.spaceId())) {
            return Optional.of(Reason.KEPT_FROM_SPACE);
        }
        return own ? Optional.empty() : refusalReason(payer.backlog(), health);
    }

    private Optional<Reason> refusalReason(boolean backlog, EndpointHealth health) {
        if (!endpoint.isConfigured()) {
            return Optional.of(Reason.NOT_CONFIGURED);
        }
        double cap = (double) settings.dailyTokens() * (backlog ? BACKLOG_SHARE : 1);
        return Optional.ofNullable(health.pause())
                .or(() -> (double) usage.today() < cap ? Optional.empty() : Optional.of(Reason.DAILY_CAP));
    }

    private static String state(@Nullable Reason reason) {
        if (reason == null) {
            return "ok";
        }
        if (reason == Reason.NOT_CONFIGURED) {
            return "off";
        }
        return reason == Reason.DAILY_CAP ? "capped" : "paused";
    }
}
