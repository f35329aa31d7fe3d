package dev.cairn.models.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.error.CairnException;
import dev.cairn.models.TestModel;
import dev.cairn.models.hub.ModelHub;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteEmbedderTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private HttpServer server;
    private EmbedderRegistry embedders;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/embeddings", this::serve);
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/v1/";
        embedders = new EmbedderRegistry(
                new EmbedderRegistry.GivenSettings(Optional.of("e5-small-v2"), Optional.of(url), Optional.of("key")),
                new ModelHub(Optional.of(TestModel.CACHE.toString()), Optional.empty()));
    }

    @AfterEach
    void stop() {
        embedders.close();
        server.stop(0);
    }

    @Test
    void vectorsComeBackNormalisedAndInTheOrderOfTheirTexts() {
        List<String> texts = IntStream.range(1, 70).mapToObj("x"::repeat).toList();

        List<float[]> vectors = embedder().embedPassages(texts);

        for (int i = 0; i < texts.size(); i++) {
            float[] vector = vectors.get(i);
            assertThat(TestModel.cosine(vector, vector)).isCloseTo(1, within(1e-5));
            assertThat(Math.round(vector[0] / vector[1])).isEqualTo(("passage: " + texts.get(i)).length());
        }
    }

    @Test
    void requestCarriesTheKeyTheModelAndItsPrefix() {
        embedder().embedQuery("tea");

        assertThat(seen).contains("Bearer key | e5-small-v2 | query: tea");
    }

    @Test
    void endpointThatWasDownAtTheStartIsPickedUpLater() {
        status = 503;
        assertThat(embedders.await(embedders.wanted(), TestModel.PATIENCE).problem())
                .hasValueSatisfying(problem -> assertThat(problem).contains("HTTP 503"));

        status = 200;
        await().atMost(TestModel.PATIENCE)
                .until(() -> embedders.request(embedders.wanted()).available());
    }

    @Test
    void failureNamesTheSettingsAndQuotesNoText() {
        Embedder embedder = embedder();
        status = 401;

        assertThatThrownBy(() -> embedder.embedQuery("private words"))
                .hasMessageContaining("CAIRN_EMBEDDING_API_KEY")
                .hasMessageNotContaining("private");
    }

    @Test
    void blankTextsGetVectorsToo() {
        Embedder unprefixed = TestModel.loaded(embedders.await("endpoint:plain", TestModel.PATIENCE));

        assertThat(unprefixed.embedPassages(List.of("", " \n", "tea"))).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"413, true", "500, true", "429, false", "503, false"})
    void onlySomeStatusesBlameTheText(int answered, boolean refused) {
        Embedder embedder = embedder();
        status = answered;

        CairnException failure =
                catchThrowableOfType(CairnException.class, () -> embedder.embedPassages(List.of("tea")));

        assertThat(failure.code().equals(Embedder.TEXT_REFUSED)).isEqualTo(refused);
    }

    @Test
    void azureAddressKeepsItsVersionAndGetsTheKeyInItsOwnHeader() {
        server.createContext("/openai", exchange -> {
            seen.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("api-key"));
            serve(exchange);
        });
        String url =
                "http://127.0.0.1:" + server.getAddress().getPort() + "/openai/deployments/e?api-version=2024-10-21";

        assertThat(new RemoteEmbedder("e", "e", url, Optional.of("key")).dimension())
                .isEqualTo(2);
        assertThat(seen).contains("/openai/deployments/e/embeddings?api-version=2024-10-21 key");
    }

    private Embedder embedder() {
        return TestModel.loaded(embedders.await(embedders.wanted(), TestModel.PATIENCE));
    }

    /** Answers in reverse order, with vectors that tell the length of their text. */
    private void serve(HttpExchange exchange) throws IOException {
        JsonNode request = JSON.readTree(exchange.getRequestBody());
        List<Object> data = new ArrayList<>();
        for (JsonNode text : request.get("input")) {
            String key = exchange.getRequestHeaders().getFirst("Authorization");
            seen.add(String.join(" | ", key, request.get("model").asText(), text.asText()));
            data.add(
                    0,
                    Map.of(
                            "index",
                            data.size(),
                            "embedding",
                            List.of(text.asText().length(), 1)));
        }
        byte[] body = JSON.writeValueAsBytes(status == 200 ? Map.of("data", data) : request);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
