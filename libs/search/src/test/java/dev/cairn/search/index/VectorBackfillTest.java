package dev.cairn.search.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.json.Json;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.embedding.EmbeddingSettings;
import dev.cairn.models.hub.ModelHub;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VectorBackfillTest {
    private static final List<String> TEXTS = List.of("x".repeat(80), "tea");

    private record Settings(Optional<String> model, Optional<String> baseUrl, Optional<String> apiKey)
            implements EmbeddingSettings {}

    private volatile IntUnaryOperator statusForLength = length -> 200;
    private HttpServer server;
    private EmbedderRegistry embedders;
    private Embedder embedder;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
        Optional<String> url =
                Optional.of("http://127.0.0.1:" + server.getAddress().getPort());
        embedders = new EmbedderRegistry(
                new Settings(Optional.of("plain"), url, Optional.empty()), new ModelHub(Optional.empty(), url));
        embedder = embedders
                .await(embedders.wanted(), Duration.ofMinutes(1))
                .model()
                .orElseThrow();
    }

    @AfterEach
    void stop() {
        embedders.close();
        server.stop(0);
    }

    @Test
    void textThatIsTooLongIsCut() {
        statusForLength = length -> length > 50 ? 413 : 200;

        assertThat(embeddedLengths()).containsExactly(40, 3);
    }

    @Test
    void rateLimitOnTokensCutsNoText() {
        statusForLength = length -> length > 50 ? 429 : 200;

        assertThatThrownBy(this::embeddedLengths).hasMessageContaining("HTTP 429");
    }

    @Test
    void strayErrorCutsNoText() {
        AtomicInteger calls = new AtomicInteger();
        statusForLength = length -> length > 50 && calls.incrementAndGet() <= 3 ? 500 : 200;

        assertThat(embeddedLengths()).containsExactly(80, 3);
    }

    private List<Integer> embeddedLengths() {
        return VectorBackfill.embed(embedder, TEXTS).stream()
                .map(vector -> Math.round(vector[0] / vector[1]))
                .toList();
    }

    /** Each vector tells the length of its text. */
    private void serve(HttpExchange exchange) throws IOException {
        List<Integer> lengths = Json.MAPPER
                .readTree(exchange.getRequestBody())
                .get("input")
                .valueStream()
                .map(JsonNode::asText)
                .map(String::length)
                .toList();
        List<?> data = lengths.stream()
                .map(length -> Map.of("embedding", List.of(length, 1)))
                .toList();
        exchange.sendResponseHeaders(statusForLength.applyAsInt(lengths.get(0)), 0);
        Json.MAPPER.writeValue(exchange.getResponseBody(), Map.of("data", data));
        exchange.close();
    }
}
