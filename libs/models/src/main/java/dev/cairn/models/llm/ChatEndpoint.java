package dev.cairn.models.llm;

import com.fasterxml.jackson.core.JacksonException;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.langchain4j.model.openai.internal.chat.ChatCompletionChoice;
import dev.langchain4j.model.openai.internal.chat.ChatCompletionRequest;
import dev.langchain4j.model.openai.internal.chat.ChatCompletionResponse;
import dev.langchain4j.model.openai.internal.chat.ResponseFormatType;
import dev.langchain4j.model.openai.internal.shared.Usage;
import io.quarkiverse.langchain4j.openai.common.OpenAiRestApi;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The configured OpenAI-compatible endpoint. It uses the extension's REST client rather than its chat model, which
 * hides response headers, cannot be cancelled at a deadline, and falls back to a real provider's address.
 */
@Singleton
public class ChatEndpoint {
    /** Extraction should give the same answer twice; not zero, so that a retry can differ from a reply that failed. */
    private static final double TEMPERATURE = 0.1;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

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
    private @Nullable OpenAiRestApi client;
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
        OpenAiRestApi api = client();
        Duration left = Duration.between(Instant.now(), deadline);
        if (left.toMillis() <= 0) {
            throw new LlmFailure(Reason.TIMED_OUT);
        }
        OpenAiRestApi.ApiMetadata key = OpenAiRestApi.ApiMetadata.builder()
                .openAiApiKey(settings.apiKey().map(String::strip).orElse(null))
                .build();
        ChatCompletionResponse response;
        try {
            response = api.createChatCompletion(request(prompt, dialect), key)
                    .ifNoItem()
                    .after(left)
                    .failWith(() -> new LlmFailure(Reason.TIMED_OUT))
                    .await()
                    .indefinitely();
        } catch (RuntimeException e) {
            throw explain(e);
        }
        return completion(prompt, response);
    }

    private ChatCompletionRequest request(Prompt prompt, Dialect dialect) {
        ChatCompletionRequest.Builder request = ChatCompletionRequest.builder()
                .model(settings.model().orElse(null))
                .maxTokens(settings.replyTokens().orElse(null))
                .addSystemMessage(prompt.instructions())
                .addUserMessage(prompt.data());
        if (dialect.jsonMode) {
            request.responseFormat(ResponseFormatType.JSON_OBJECT);
        }
        if (dialect.temperature) {
            request.temperature(TEMPERATURE);
        }
        return request.build();
    }

    private static Completion completion(Prompt prompt, ChatCompletionResponse response) {
        ChatCompletionChoice choice =
                response.choices() == null || response.choices().isEmpty()
                        ? null
                        : response.choices().get(0);
        String text = choice == null || choice.message() == null
                ? ""
                : Objects.requireNonNullElse(choice.message().content(), "");
        long counted = counted(response.usage());
        return new Completion(
                text,
                choice != null && "length".equals(choice.finishReason()),
                counted > 0 ? counted : prompt.estimatedTokens() + TokenEstimate.of(text));
    }

    private static long counted(@Nullable Usage usage) {
        if (usage == null) {
            return 0;
        }
        long parts = (long) Objects.requireNonNullElse(usage.promptTokens(), 0)
                + Objects.requireNonNullElse(usage.completionTokens(), 0);
        return Math.max(parts, Objects.requireNonNullElse(usage.totalTokens(), 0));
    }

    private static LlmFailure explain(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof LlmFailure known) {
                return known;
            }
            if (cause instanceof TimeoutException) {
                return new LlmFailure(Reason.TIMED_OUT);
            }
            if (cause instanceof JacksonException) {
                return new LlmFailure(Reason.REPLY_UNUSABLE);
            }
        }
        return new LlmFailure(Reason.UNREACHABLE);
    }

    /** Built at the first call, so that a service which asks nothing pays nothing. */
    private synchronized OpenAiRestApi client() {
        if (client == null) {
            client = QuarkusRestClientBuilder.newBuilder()
                    .baseUri(baseUri())
                    .connectTimeout(CONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .readTimeout(settings.timeout().toMillis(), TimeUnit.MILLISECONDS)
                    .register(new ResponseCheck())
                    .build(OpenAiRestApi.class);
        }
        return client;
    }

    private URI baseUri() {
        String url = settings.baseUrl().orElseThrow(() -> new LlmFailure(Reason.NOT_CONFIGURED));
        try {
            URI uri = URI.create(url.strip().replaceFirst("(/chat/completions)?/*$", ""));
            if (uri.getAuthority() != null && ("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))) {
                return uri;
            }
        } catch (IllegalArgumentException e) {
            throw new LlmFailure(Reason.BAD_MODEL);
        }
        throw new LlmFailure(Reason.BAD_MODEL);
    }
}
