package dev.cairn.models.llm;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.remote.ModelRoute;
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
import org.jspecify.annotations.Nullable;

/** The configured OpenAI-compatible LLM, asked through langchain4j. Callers do their own retries. */
@Singleton
public class ChatEndpoint {
    /** Extraction should give the same answer twice; not zero, so that a retry can differ from a reply that failed. */
    private static final double TEMPERATURE = 0.1;

    /** The optional parameters, in the order tried. Some servers lack JSON mode; reasoning models fix the temperature. */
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
    private @Nullable ModelRoute route;
    private volatile Dialect accepted = Dialect.FULL;
    private volatile Instant quietUntil = Instant.EPOCH;

    ChatEndpoint(LlmSettings settings) {
        this.settings = settings;
    }

    public boolean isConfigured() {
        return settings.baseUrl().filter(url -> !url.isBlank()).isPresent();
    }

    /** Blocks for at most {@code limit}, and throws {@link LlmFailure} if there is no reply. */
    public Completion complete(Prompt prompt, Duration limit) {
        Instant now = Instant.now();
        Instant quiet = quietUntil;
        if (now.isBefore(quiet)) {
            throw new LlmFailure(Reason.RATE_LIMITED, Duration.between(now, quiet));
        }
        for (Dialect dialect : EnumSet.range(accepted, Dialect.PLAIN)) {
            try {
                Completion completion = send(prompt, dialect, now.plus(limit));
                accepted = dialect;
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
        ChatModel model = model(dialect, deadline);
        ChatResponse response;
        try {
            response = model.chat(SystemMessage.from(prompt.instructions()), UserMessage.from(prompt.data()));
        } catch (RuntimeException e) {
            throw explain(e);
        }
        String text = Objects.requireNonNullElse(response.aiMessage().text(), "");
        long counted = counted(response.tokenUsage());
        return new Completion(
                text,
                response.finishReason() == FinishReason.LENGTH,
                counted > 0 ? counted : prompt.estimatedTokens() + TokenEstimate.of(text));
    }

    /** A model is a few fields, so each call has its own, with its own deadline. */
    private ChatModel model(Dialect dialect, Instant deadline) {
        ModelRoute chat = route();
        Duration left = Duration.between(Instant.now(), deadline);
        if (left.toMillis() <= 0) {
            throw new LlmFailure(Reason.TIMED_OUT);
        }
        return OpenAiChatModel.builder()
                .httpClientBuilder(chat.transport(left, ChatEndpoint::checked))
                .baseUrl(settings.baseUrl().orElseThrow())
                .apiKey(settings.apiKey().map(String::strip).orElse(null))
                .modelName(settings.model().orElse(null))
                .maxTokens(settings.replyTokens().orElse(null))
                .responseFormat(dialect.jsonMode ? ResponseFormat.JSON : ResponseFormat.TEXT)
                .temperature(dialect.temperature ? TEMPERATURE : null)
                .maxRetries(0)
                .build();
    }

    /**
     * Throws for an error, even one sent as 200. A model's refusal or a missing choice is made an empty reply, because
     * langchain4j would throw and the tokens spent would go uncounted.
     */
    private static String checked(ModelRoute.Reply reply) {
        if (reply.status() / 100 != 2) {
            throw LlmErrorParser.of(reply.status(), reply.body(), reply.retryAfter());
        }
        try {
            if (!(Json.MAPPER.readTree(reply.body()) instanceof ObjectNode body)) {
                throw new LlmFailure(Reason.REPLY_UNUSABLE);
            }
            if (body.hasNonNull("error")) {
                throw LlmErrorParser.of(body.at("/error/code").asInt(reply.status()), reply.body(), reply.retryAfter());
            }
            body.withObject("/choices/0/message").retain("content");
            return body.retain("choices", "usage").toString();
        } catch (JacksonException | UnsupportedOperationException e) {
            throw new LlmFailure(Reason.REPLY_UNUSABLE);
        }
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
        if (failure instanceof TimeoutException) {
            return new LlmFailure(Reason.TIMED_OUT);
        }
        return new LlmFailure(
                failure.getCause() instanceof JacksonException ? Reason.REPLY_UNUSABLE : Reason.UNREACHABLE);
    }

    /** Opened at the first call, so that a service which asks nothing pays nothing. */
    private synchronized ModelRoute route() {
        if (route == null) {
            try {
                route = new ModelRoute(
                        settings.baseUrl().orElseThrow(() -> new LlmFailure(Reason.NOT_CONFIGURED)),
                        "chat/completions");
            } catch (IllegalArgumentException e) {
                throw new LlmFailure(Reason.BAD_MODEL);
            }
        }
        return route;
    }
}
