package dev.cairn.models.llm;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.remote.ModelHttpClient;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.TimeoutException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Objects;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Calls the configured OpenAI-compatible LLM through langchain4j. Callers do their own retries. */
@Singleton
public class ChatEndpoint {
    /**
     * The temperature is low so that answers are repeatable, but not zero, so that a retry can differ from a failed
     * reply.
     */
    private static final double TEMPERATURE = 0.1;

    /**
     * When the endpoint refuses an optional parameter such as JSON mode, requests leave it out for this long. It is
     * then tried again, since one prompt or a brief fault may have caused the refusal.
     */
    private static final Duration DIALECT_KEPT = Duration.ofMinutes(10);

    private static final Logger LOG = Logger.getLogger(ChatEndpoint.class);

    /**
     * The sets of optional parameters, in the order tried. Some servers lack JSON mode, and reasoning models refuse a
     * temperature.
     */
    private enum Dialect {
        FULL(true, true),
        NO_JSON_MODE(false, true),
        NO_TEMPERATURE(true, false),
        PLAIN(false, false);

        private final boolean jsonMode;
        private final boolean temperature;

        Dialect(boolean jsonMode, boolean temperature) {
            this.jsonMode = jsonMode;
            this.temperature = temperature;
        }
    }

    private final LlmSettings settings;
    private @Nullable ModelHttpClient route;
    private volatile Dialect accepted = Dialect.FULL;
    private volatile Instant acceptedUntil = Instant.EPOCH;
    /**
     * Whether to send the reply limit as {@code max_completion_tokens} and not as {@code max_tokens}. It is set once an
     * error names that parameter. OpenAI's reasoning models need it, but many other servers ignore it.
     */
    private volatile boolean limitRenamed;

    private volatile Instant quietUntil = Instant.EPOCH;

    ChatEndpoint(LlmSettings settings) {
        this.settings = settings;
    }

    public boolean isConfigured() {
        return settings.baseUrl().filter(url -> !url.isBlank()).isPresent();
    }

    /**
     * Sends the prompt and returns the reply. It waits at most {@code limit}, and throws {@link LlmFailure} if there is
     * no reply.
     */
    public Completion complete(Prompt prompt, Duration limit) {
        Instant now = Instant.now();
        Instant quiet = quietUntil;
        if (now.isBefore(quiet)) {
            throw new LlmFailure(Reason.RATE_LIMITED, Duration.between(now, quiet));
        }
        Dialect usual = now.isBefore(acceptedUntil) ? accepted : Dialect.FULL;
        // Try each set of optional parameters until the endpoint accepts one. The set that is in use is tried twice, so
        // that one stray refusal does not drop a parameter.
        for (Dialect dialect : Stream.concat(Stream.of(usual), EnumSet.range(usual, Dialect.PLAIN).stream())
                .toList()) {
            try {
                Completion completion = send(prompt, dialect, now.plus(limit));
                if (dialect != usual) {
                    accepted = dialect;
                    acceptedUntil = Instant.now().plus(DIALECT_KEPT);
                }
                return completion;
            } catch (LlmFailure failure) {
                if (failure.reason() == Reason.RATE_LIMITED) {
                    failure.retryAfter()
                            .ifPresent(wait -> quietUntil = Instant.now().plus(wait));
                }
                if (failure.reason() != Reason.REQUEST_REFUSED) {
                    throw failure;
                }
            }
        }
        throw new LlmFailure(Reason.REQUEST_REFUSED);
    }

    private Completion send(Prompt prompt, Dialect dialect, Instant deadline) {
        boolean renamed = limitRenamed;
        ChatModel model = model(dialect, renamed, deadline);
        ChatResponse response;
        try {
            response = model.chat(SystemMessage.from(prompt.instructions()), UserMessage.from(prompt.data()));
        } catch (RuntimeException e) {
            if (limitRenamed && !renamed) {
                return send(prompt, dialect, deadline);
            }
            throw explain(e);
        }
        String text = Objects.requireNonNullElse(response.aiMessage().text(), "");
        long counted = counted(response.tokenUsage());
        return new Completion(
                text,
                fault(prompt, response),
                counted > 0 ? counted : prompt.estimatedTokens() + TokenEstimate.of(text));
    }

    private static @Nullable Reason fault(Prompt prompt, ChatResponse response) {
        TokenUsage usage = response.tokenUsage();
        if (usage != null && prompt.wasCutTo(Objects.requireNonNullElse(usage.inputTokenCount(), 0))) {
            LOG.warnf(
                    "The LLM endpoint read only %d of about %d tokens; its context is too small",
                    usage.inputTokenCount(), prompt.estimatedTokens());
            return Reason.CONTEXT_OVERFLOW;
        }
        return response.finishReason() == FinishReason.LENGTH ? Reason.REPLY_CUT_OFF : null;
    }

    /** Builds a client for one call, which is cheap, so that each call has its own deadline. */
    private ChatModel model(Dialect dialect, boolean renamed, Instant deadline) {
        ModelHttpClient chat = route();
        Duration left = Duration.between(Instant.now(), deadline);
        if (left.toMillis() <= 0) {
            throw new LlmFailure(Reason.TIMED_OUT);
        }
        return OpenAiChatModel.builder()
                .httpClientBuilder(chat.transport(left, this::checked))
                .baseUrl(settings.baseUrl().orElseThrow())
                .apiKey(settings.apiKey().map(String::strip).orElse(null))
                .modelName(settings.model().orElse(null))
                .maxTokens(renamed ? null : settings.replyTokens().orElse(null))
                .maxCompletionTokens(renamed ? settings.replyTokens().orElse(null) : null)
                .reasoningEffort(settings.reasoningEffort().map(String::strip).orElse(null))
                .responseFormat(dialect.jsonMode ? ResponseFormat.JSON : ResponseFormat.TEXT)
                .temperature(dialect.temperature ? TEMPERATURE : null)
                .maxRetries(0)
                .build();
    }

    /**
     * Returns the reply's JSON for langchain4j to read, or throws if it is an error, even one with status 200. If the
     * model declined to answer or gave no message, the reply is made an empty one. Otherwise langchain4j would throw,
     * and the tokens that were spent would go uncounted.
     */
    private String checked(ModelHttpClient.Reply reply) {
        if (reply.status() / 100 != 2) {
            throw refusal(reply);
        }
        try {
            if (!(Json.MAPPER.readTree(reply.body()) instanceof ObjectNode body)) {
                throw new LlmFailure(Reason.REPLY_UNUSABLE);
            }
            if (body.hasNonNull("error")) {
                throw refusal(new ModelHttpClient.Reply(
                        body.at("/error/code").asInt(reply.status()), reply.body(), reply.retryAfter()));
            }
            body.withObject("/choices/0/message").retain("content");
            return body.retain("choices", "usage").toString();
        } catch (JacksonException | UnsupportedOperationException e) {
            throw new LlmFailure(Reason.REPLY_UNUSABLE);
        }
    }

    private LlmFailure refusal(ModelHttpClient.Reply reply) {
        LlmFailure failure = LlmErrorParser.of(reply.status(), reply.body(), reply.retryAfter());
        LOG.warnf(
                "The LLM endpoint answered %s: %s",
                reply.summary(), failure.reason().code());
        if (failure.reason() == Reason.REQUEST_REFUSED && reply.body().contains("max_completion_tokens")) {
            limitRenamed = true;
        }
        return failure;
    }

    private static long counted(@Nullable TokenUsage usage) {
        if (usage == null) {
            return 0;
        }
        long parts = (long) Objects.requireNonNullElse(usage.inputTokenCount(), 0)
                + Objects.requireNonNullElse(usage.outputTokenCount(), 0);
        return Math.max(parts, Objects.requireNonNullElse(usage.totalTokenCount(), 0));
    }

    private static LlmFailure explain(RuntimeException failure) {
        if (failure instanceof LlmFailure known) {
            return known;
        }
        if (failure.getCause() instanceof ModelHttpClient.ProxyRefusal refusal) {
            return new LlmFailure(refusal.status() == 407 ? Reason.PROXY_LOGIN : Reason.PROXY_REFUSED);
        }
        if (failure instanceof TimeoutException) {
            return new LlmFailure(Reason.TIMED_OUT);
        }
        return new LlmFailure(
                failure.getCause() instanceof JacksonException ? Reason.REPLY_UNUSABLE : Reason.UNREACHABLE);
    }

    /** Returns the HTTP client. It is created on first use, so that a service that never calls the LLM has none. */
    private synchronized ModelHttpClient route() {
        if (route == null) {
            try {
                route = new ModelHttpClient(
                        settings.baseUrl().orElseThrow(() -> new LlmFailure(Reason.NOT_CONFIGURED)),
                        "chat/completions");
            } catch (IllegalArgumentException e) {
                throw new LlmFailure(Reason.BAD_MODEL);
            }
        }
        return route;
    }
}
