package dev.cairn.domain.llm;

import dev.cairn.core.text.Digests;
import dev.cairn.core.text.Labelled;
import dev.cairn.models.llm.ChatEndpoint;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.models.llm.LlmSettings;
import dev.cairn.models.llm.Prompt;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Pauses calls to an LLM that refuses the API key, the model or the account, until a test call succeeds. It also
 * records any other failure of the last call, which the status shows.
 */
@Singleton
public class LlmPauseService {
    private static final Logger LOG = Logger.getLogger(LlmPauseService.class);
    private static final Prompt PROBE = new Prompt(Prompt.load(LlmPauseService.class, "probe"), "{}");

    private final ChatEndpoint endpoint;
    private final LlmSettings settings;
    private final LlmPauseRepository pauses;
    private final LlmUsageRepository usage;
    private final byte[] fingerprint;

    /**
     * The key of a second row in {@code llm_pauses}, which records why the last call failed. That row is only for the
     * status, and pauses nothing.
     */
    private final byte[] lastCall;

    LlmPauseService(ChatEndpoint endpoint, LlmSettings settings, LlmPauseRepository pauses, LlmUsageRepository usage) {
        this.endpoint = endpoint;
        this.settings = settings;
        this.pauses = pauses;
        this.usage = usage;
        this.fingerprint = fingerprint(settings);
        this.lastCall = Digests.of("last call to " + HexFormat.of().formatHex(fingerprint));
    }

    /**
     * What all replicas have recorded about the endpoint.
     *
     * @param pause why calls are paused, or null if they are not
     * @param lastFailure why the last call failed, or null if it was answered
     */
    record EndpointHealth(
            @Nullable Reason pause,
            @Nullable Instant pausedSince,
            @Nullable Reason lastFailure) {
        static final EndpointHealth HEALTHY = new EndpointHealth(null, null, null);
    }

    /**
     * If the endpoint is paused and a test call is due, sends a fixed prompt that has no user's text. The pause is
     * lifted if the call succeeds.
     */
    public void probe() {
        if (!endpoint.isConfigured() || !pauses.claimProbe(fingerprint, settings.probeInterval())) {
            return;
        }
        try {
            usage.add(null, null, endpoint.complete(PROBE, settings.timeout()).tokens());
            pauses.lift(fingerprint);
            pauses.lift(lastCall);
            LOG.info("The LLM answers again; its pause is lifted");
        } catch (LlmFailure failure) {
            if (failure.reason().remedy() == Remedy.DEFER) {
                pauses.pause(fingerprint, failure.reason().label(), settings.probeInterval());
            }
        }
    }

    /** Records a failed call. {@code before} is the health that was read before the call was made. */
    void afterFailure(EndpointHealth before, LlmFailure failure) {
        if (failure.reason().remedy() == Remedy.DEFER) {
            LOG.warnf("The LLM is paused. %s", failure.reason().detail());
            pauses.pause(fingerprint, failure.reason().label(), settings.probeInterval());
        } else if (failure.reason() == Reason.INPUT_FLAGGED || failure.reason() == Reason.CONTEXT_OVERFLOW) {
            // The endpoint works, and only this text was at fault.
            afterAnswer(before);
        } else {
            pauses.pause(lastCall, failure.reason().label(), Duration.ZERO);
        }
    }

    /**
     * Records a successful call by clearing the last failure. To save a write, this happens only if {@code before}, the
     * health that was read before the call, shows a failure. A failure that was stored during the call is otherwise
     * cleared by the next successful call.
     */
    void afterAnswer(EndpointHealth before) {
        if (before.lastFailure() != null) {
            pauses.lift(lastCall);
        }
    }

    EndpointHealth health() {
        Reason pause = null;
        Instant pausedSince = null;
        Reason lastFailure = null;
        for (LlmPauseRepository.StoredFailure stored : pauses.find(fingerprint, lastCall)) {
            Reason reason = Labelled.find(Reason.class, stored.reason()).orElse(null);
            if (stored.paused()) {
                pause = reason;
                pausedSince = stored.since();
            } else {
                lastFailure = reason;
            }
        }
        return new EndpointHealth(pause, pausedSince, lastFailure);
    }

    private static byte[] fingerprint(LlmSettings settings) {
        return Digests.of(
                List.of(settings.baseUrl(), settings.model(), settings.apiKey()).toString());
    }
}
