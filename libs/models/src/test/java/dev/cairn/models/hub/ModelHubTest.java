package dev.cairn.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelHubTest {
    private static final String WEIGHTS = "/acme/tiny/resolve/r1/onnx/model.onnx";
    private static final Map<String, String> FILES =
            Map.of("/acme/tiny/resolve/r1/tokenizer.json", "words", WEIGHTS, "weights");

    private final List<String> requests = new CopyOnWriteArrayList<>();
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
        IntStream.range(0, 4).parallel().forEach(caller -> hub().fetch("acme/tiny", "r1"));
        assertThat(requests).containsOnlyOnce(WEIGHTS);

        requests.clear();
        assertThat(hub().fetch("acme/tiny", "r1").weights()).hasContent("weights");
        assertThat(requests).isEmpty();
    }

    @Test
    void brokenDownloadLeavesNothingThatPassesForAModel() {
        breakOff = true;
        assertThatThrownBy(() -> hub().fetch("acme/tiny", "r1")).hasMessageContaining("HF_ENDPOINT");

        breakOff = false;
        assertThat(hub().fetch("acme/tiny", "r1").weights()).hasContent("weights");
    }

    @Test
    void wrongNamesAreExplained() {
        assertThatThrownBy(() -> hub().fetch("acme/absent", "r1")).hasMessageContaining("Check the model's name");
        assertThatThrownBy(() -> hub().fetch("/no/such/folder", "r1")).hasMessageContaining("neither a folder nor");
    }

    private ModelHub hub() {
        return new ModelHub(
                Optional.of(cache.toString()),
                Optional.of("http://127.0.0.1:" + server.getAddress().getPort() + "/"));
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        requests.add(path);
        if (FILES.containsKey(path)) {
            byte[] body = FILES.get(path).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length + (breakOff && path.equals(WEIGHTS) ? 100 : 0));
            exchange.getResponseBody().write(body);
        } else {
            exchange.sendResponseHeaders(404, -1);
        }
        exchange.getResponseBody().close();
    }
}
