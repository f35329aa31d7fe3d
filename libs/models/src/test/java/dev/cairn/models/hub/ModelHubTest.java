package dev.cairn.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.models.LoopbackProxy;
import dev.cairn.models.hub.ModelRevision.PinnedFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelHubTest {
    private static final String WEIGHTS = "/acme/tiny/resolve/r1/onnx/model.onnx";
    private static final Map<String, String> FILES = Map.of(
            "/acme/tiny/resolve/r1/tokenizer.json",
            "words",
            WEIGHTS,
            "weights",
            "/acme/tiny/resolve/r1/model.safetensors",
            "abc");
    private static final String SHA_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    private static final ModelRevision OPEN = new ModelRevision("r1", List.of());
    private static final ModelRevision PINNED =
            new ModelRevision("r1", List.of(new PinnedFile("model.safetensors", 3, SHA_OF_ABC)));

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> files = new ConcurrentHashMap<>(FILES);
    private volatile boolean breakOff;
    private HttpServer server;

    @TempDir
    Path cache;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void modelIsFetchedOnceHoweverManyAskAndThenNeedsNoHub() {
        IntStream.range(0, 4).parallel().forEach(caller -> fetch("acme/tiny", OPEN));
        assertThat(requests).containsOnlyOnce(WEIGHTS);

        requests.clear();
        assertThat(fetch("acme/tiny", OPEN).weights()).hasContent("weights");
        assertThat(requests).isEmpty();
    }

    @Test
    void brokenDownloadLeavesNothingThatPassesForAModel() {
        breakOff = true;
        assertThatThrownBy(() -> fetch("acme/tiny", OPEN)).hasMessageContaining("HF_ENDPOINT");

        breakOff = false;
        assertThat(fetch("acme/tiny", OPEN).weights()).hasContent("weights");
    }

    @Test
    void modelComesThroughTheProxy() throws IOException {
        try (LoopbackProxy proxy = new LoopbackProxy(200, "abc")) {
            ModelHub hub =
                    new ModelHub(Optional.of(cache.toString()), Optional.of("http://hub.test"), proxy.environment());

            assertThat(hub.fetch("acme/tiny", PINNED, cached -> true).weights()).hasContent("abc");
            assertThat(proxy.requests().get(0)).startsWith("GET http://hub.test/acme/tiny/");
        }
    }

    @ParameterizedTest
    @CsvSource({"http://hub.test", "https://hub.test"})
    void proxyThatRefusesIsNotTakenForAWrongName(String endpoint) throws IOException {
        try (LoopbackProxy proxy = new LoopbackProxy(403, "Blocked")) {
            ModelHub hub = new ModelHub(Optional.of(cache.toString()), Optional.of(endpoint), proxy.environment());

            assertThatThrownBy(() -> hub.fetch("acme/tiny", OPEN, cached -> true))
                    .hasMessageContainingAll("403", "proxy")
                    .hasMessageNotContainingAny("model's name", "secret");
        }
    }

    @Test
    void wrongNamesAreExplained() {
        assertThatThrownBy(() -> fetch("acme/absent", OPEN)).hasMessageContaining("Check the model's name");
        assertThatThrownBy(() -> fetch("/no/such/folder", OPEN)).hasMessageContaining("neither a folder nor");
    }

    @Test
    void pinnedWeightsAreTakenThoughTheHubAlsoOffersAnOnnxFile() {
        assertThat(fetch("acme/tiny", PINNED).weights()).hasFileName("model.safetensors");
        assertThat(requests).doesNotContain(WEIGHTS);
    }

    @Test
    void otherBytesThanThePinnedOnesAreRefused() {
        ModelRevision other = new ModelRevision("r1", List.of(new PinnedFile("model.safetensors", 3, "0".repeat(64))));

        assertThatThrownBy(() -> fetch("acme/tiny", other)).hasMessageContaining("model.safetensors does not have");
        assertThat(cache.resolve("models/acme--tiny@r1")).doesNotExist();
    }

    @Test
    void damagedOrMissingFileIsFetchedAgain() throws IOException {
        Path weights = fetch("acme/tiny", OPEN).weights();
        FileTime written = Files.getLastModifiedTime(weights);

        Files.setLastModifiedTime(Files.writeString(weights, "weighty"), written);
        assertThat(fetch("acme/tiny", OPEN).weights()).hasContent("weights");

        Files.delete(weights);
        assertThat(fetch("acme/tiny", OPEN).weights()).hasContent("weights");
    }

    @ParameterizedTest
    @CsvSource({"model.safetensors,abc,0", "model.safetensors,abd,1", "model.onnx,float32,1"})
    void cacheWithoutChecksumsIsKeptOnlyIfItHoldsThePinnedFiles(String file, String content, int downloads)
            throws IOException {
        Files.writeString(
                Files.createDirectories(cache.resolve("models/acme--tiny@r1")).resolve(file), content);

        assertThat(fetch("acme/tiny", PINNED).weights()).hasContent("abc");
        assertThat(requests).hasSize(downloads);
    }

    @ParameterizedTest
    @CsvSource({"true,old", "false,weights"})
    void unpinnedModelWithoutChecksumsIsKeptOnlyIfItLoads(boolean loads, String expected) throws IOException {
        Files.writeString(
                Files.createDirectories(cache.resolve("models/acme--tiny@r1")).resolve("model.onnx"), "old");

        assertThat(hub().fetch("acme/tiny", OPEN, cached -> loads).weights()).hasContent(expected);
    }

    @Test
    void weightsThatLieBesideTheGraphAreFetchedWithIt() {
        files.put(
                WEIGHTS, "x".repeat((1 << 20) - 20) + external("model.onnx_data") + external("Constant_7_attr__value"));
        files.put(WEIGHTS + "_data", "tensors");
        assertThatThrownBy(() -> fetch("acme/tiny", OPEN)).hasMessageContaining("onnx/Constant_7_attr__value");

        files.put("/acme/tiny/resolve/r1/onnx/Constant_7_attr__value", "constant");

        assertThat(fetch("acme/tiny", OPEN).weights().resolveSibling("model.onnx_data"))
                .hasContent("tensors");
    }

    @Test
    void graphCannotNameAFileOutsideItsFolder() {
        files.put(WEIGHTS, external("../../elsewhere"));

        assertThatThrownBy(() -> fetch("acme/tiny", OPEN)).hasMessageContaining("not a plain file in its folder");
    }

    /** A tensor's external_data entry, as protobuf writes it. */
    private static String external(String file) {
        return "j" + (char) (file.length() + 12) + "\n\blocation\u0012" + (char) file.length() + file;
    }

    private ModelFolder fetch(String name, ModelRevision revision) {
        return hub().fetch(name, revision, cached -> true);
    }

    private ModelHub hub() {
        return new ModelHub(
                Optional.of(cache.toString()),
                Optional.of("http://127.0.0.1:" + server.getAddress().getPort() + "/"));
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        requests.add(path);
        if (files.containsKey(path)) {
            byte[] body = files.get(path).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length + (breakOff && path.equals(WEIGHTS) ? 100 : 0));
            exchange.getResponseBody().write(body);
        } else {
            exchange.sendResponseHeaders(404, -1);
        }
        exchange.getResponseBody().close();
    }
}
