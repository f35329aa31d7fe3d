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
    private static final String FINE = "{\"choices\": [{\"message\": {\"content\": \"{}\"}}]}";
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
            Optional<String> reasoningEffort,
            Duration probeInterval)
            implements LlmSettings {
        Settings(Optional<String> baseUrl) {
            this(baseUrl, Optional.empty(), Optional.empty(), LIMIT, 0, 0, Optional.empty(), Optional.empty(), LIMIT);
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

        assertThat(completion).isEqualTo(new Completion("ä", Reason.REPLY_CUT_OFF, PROMPT.estimatedTokens() + 1));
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

        assertThat(endpoint("/v1", answer(200, body)).complete(PROMPT, LIMIT)).isEqualTo(new Completion("", null, 70));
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

    @Test
    void reasoningModelGetsItsOwnLimitParameterAndTheEffort() {
        serve(exchange -> {
            JsonNode sent = bodies.get(bodies.size() - 1);
            if (sent.has("max_tokens")) {
                answer(400, """
                        {"error": {"message": "Unsupported parameter: 'max_tokens' is not supported with this model. \
                        Use 'max_completion_tokens' instead.", "code": "unsupported_parameter"}}""").handle(exchange);
            } else {
                (sent.has("temperature") ? answer(400, "Unsupported value: 'temperature'") : answer(200, FINE))
                        .handle(exchange);
            }
        });
        ChatEndpoint endpoint = new ChatEndpoint(new Settings(
                address("/v1"),
                Optional.empty(),
                Optional.empty(),
                LIMIT,
                0,
                0,
                Optional.of(900),
                Optional.of("low"),
                LIMIT));

        endpoint.complete(PROMPT, LIMIT);
        bodies.clear();
        endpoint.complete(PROMPT, LIMIT);

        assertThat(bodies).singleElement().satisfies(sent -> {
            assertThat(sent.path("max_completion_tokens").asInt()).isEqualTo(900);
            assertThat(sent.path("reasoning_effort").asText()).isEqualTo("low");
            assertThat(sent.has("response_format")).isTrue();
        });
    }

    @Test
    void strayRefusalDoesNotTurnJsonModeOff() {
        ChatEndpoint endpoint = endpoint(
                "/v1", exchange -> (bodies.size() == 1 ? answer(400, "oops") : answer(200, FINE)).handle(exchange));

        endpoint.complete(PROMPT, LIMIT);
        endpoint.complete(PROMPT, LIMIT);

        assertThat(bodies).hasSize(3).allMatch(sent -> sent.has("response_format"));
    }

    @ParameterizedTest
    @CsvSource({
        "'The ovens are serviced in April. ', 600, 2050, true",
        "'The ovens are serviced in April. ', 600, 4096, true",
        "'The ovens are serviced in April. ', 600, 4300, false",
        "'The ovens are serviced in April. ', 600, 100, false",
        "'烤箱每年四月保养一次。', 900, 2050, true",
        "'烤箱每年四月保养一次。', 900, 5400, false",
        "'Печи обслуживают в апреле. ', 300, 2100, false",
        "'----------------------------------------------------------------\n', 1100, 2200, false"
    })
    void farTooFewPromptTokensAreAnOverflow(String sentence, int times, int counted, boolean cut) {
        String body = "{\"usage\": {\"prompt_tokens\": " + counted + "}, " + FINE.substring(1);

        Completion completion =
                endpoint("/v1", answer(200, body)).complete(new Prompt("Answer.", sentence.repeat(times)), LIMIT);

        assertThat(completion).isEqualTo(new Completion("{}", cut ? Reason.CONTEXT_OVERFLOW : null, counted));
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
        serve(handler);
        return new ChatEndpoint(new Settings(address(path)));
    }

    private void serve(HttpHandler handler) {
        server.createContext("/", exchange -> {
            note(exchange);
            handler.handle(exchange);
        });
    }

    private Optional<String> address(String path) {
        return Optional.of("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    private void note(HttpExchange exchange) throws IOException {
        targets.add(
                exchange.getRequestURI() + " " + exchange.getRequestHeaders().get("Content-Type") + " "
                        + exchange.getRequestHeaders().get("Authorization"));
        bodies.add(Json.MAPPER.readTree(exchange.getRequestBody()));
    }
}
