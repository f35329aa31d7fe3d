package dev.cairn.models.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.json.Json;
import dev.cairn.models.llm.LlmFailure.Reason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChatEndpointTest {
    private static final Prompt PROMPT = new Prompt("Answer in JSON.", "private {{wörds}}");
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private final List<String> targets = new CopyOnWriteArrayList<>();
    private final List<JsonNode> bodies = new CopyOnWriteArrayList<>();
    private HttpServer server;

    private record Settings(
            Optional<String> baseUrl,
            Optional<String> model,
            Optional<String> apiKey,
            Duration timeout,
            long dailyTokens,
            int windowTokens,
            Optional<Integer> replyTokens,
            Duration probeInterval)
            implements LlmSettings {
        Settings(Optional<String> baseUrl) {
            this(baseUrl, Optional.empty(), Optional.empty(), LIMIT, 0, 0, Optional.empty(), LIMIT);
        }
    }

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({
        "/v1/, /v1/chat/completions",
        "/v1/chat/completions, /v1/chat/completions",
        "/v1?api-version=2, /v1/chat/completions?api-version=2"
    })
    void sendsOnlyWhatEveryServerKnowsToTheConfiguredAddress(String base, String target) {
        Completion completion = endpoint(base, answer(200, """
                        {"choices": [{"message": {"content": "ä"}, "finish_reason": "length"}]}""")).complete(PROMPT, LIMIT);

        assertThat(completion).isEqualTo(new Completion("ä", true, PROMPT.estimatedTokens() + 1));
        assertThat(targets).containsExactly(target + " [application/json] null");
        assertThat(bodies.get(0).fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("messages", "temperature", "response_format", "stream");
        assertThat(bodies.get(0).at("/messages/1/content").asText()).isEqualTo(PROMPT.data());
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "[]", "[{\"message\": null}]", "[{\"message\": {\"refusal\": \"No.\"}}]"})
    void replyWithoutTextStillCostsItsTokens(String choices) {
        String body = "{\"usage\": {\"total_tokens\": 70}, \"choices\": " + choices + "}";

        assertThat(endpoint("/v1", answer(200, body)).complete(PROMPT, LIMIT)).isEqualTo(new Completion("", false, 70));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            307 | ''                              | BAD_MODEL
            401 | private                         | BAD_KEY
            429 | private                         | RATE_LIMITED
            503 | private                         | UNREACHABLE
            200 | {"error": {"code": 402}}        | OUT_OF_QUOTA
            200 | <html>private                   | REPLY_UNUSABLE
            200 | {"choices": "private"}          | REPLY_UNUSABLE
            200 | {"usage": {"total_tokens": []}} | REPLY_UNUSABLE
            """)
    void failureIsNamedAfterOneRequestAndQuotesNothing(int status, String body, Reason reason) {
        LlmFailure failure = failure(endpoint("/v1", answer(status, body)), LIMIT);

        assertThat(failure.reason()).isEqualTo(reason);
        assertThat(failure).hasMessage(reason.detail()).hasNoCause();
        assertThat(targets).hasSize(1);
    }

    @Test
    void retryAfterIsPassedOn() {
        assertThat(failure(endpoint("/v1", answer(429, "")), LIMIT).retryAfter())
                .contains(Duration.ofSeconds(7));
    }

    @Test
    void replyThatNeverEndsIsHungUpOnAtTheDeadline() {
        AtomicBoolean hungUp = new AtomicBoolean();
        ChatEndpoint endpoint = endpoint("/v1", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try {
                while (true) {
                    exchange.getResponseBody().write(' ');
                    exchange.getResponseBody().flush();
                    LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
                }
            } catch (IOException e) {
                hungUp.set(true);
            }
        });

        assertThat(failure(endpoint, Duration.ofSeconds(3)).reason()).isEqualTo(Reason.TIMED_OUT);
        await().atMost(LIMIT).until(() -> targets.isEmpty() || hungUp.get());
    }

    private static LlmFailure failure(ChatEndpoint endpoint, Duration limit) {
        return catchThrowableOfType(LlmFailure.class, () -> endpoint.complete(PROMPT, limit));
    }

    private static HttpHandler answer(int status, String body) {
        return exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.getResponseHeaders().add("Retry-After", "7");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        };
    }

    private ChatEndpoint endpoint(String path, HttpHandler handler) {
        server.createContext("/", exchange -> {
            note(exchange);
            handler.handle(exchange);
        });
        return new ChatEndpoint(new Settings(
                Optional.of("http://127.0.0.1:" + server.getAddress().getPort() + path)));
    }

    private void note(HttpExchange exchange) throws IOException {
        targets.add(
                exchange.getRequestURI() + " " + exchange.getRequestHeaders().get("Content-Type") + " "
                        + exchange.getRequestHeaders().get("Authorization"));
        bodies.add(Json.MAPPER.readTree(exchange.getRequestBody()));
    }
}
