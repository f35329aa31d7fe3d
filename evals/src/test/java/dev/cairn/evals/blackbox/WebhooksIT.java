package dev.cairn.evals.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class WebhooksIT {

    private static final String TARGET = "/hook/a%2Fb/?key=a%2Fb+c&flag";

    private record Received(String path, String signature, String body) {}

    private final List<Received> received = new CopyOnWriteArrayList<>();
    private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean hungUp = new AtomicBoolean();
    private HttpServer receiver;

    @BeforeEach
    void listen() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            received.add(new Received(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("X-Cairn-Signature"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.getResponseHeaders().add("Content-Type", "multipart/form-data; boundary=x");
            int status = Objects.requireNonNullElse(statuses.poll(), 204);
            exchange.sendResponseHeaders(status, status == 204 ? -1 : 0);
            if (status != 204) {
                writeUntilHungUp(exchange.getResponseBody());
                hungUp.set(status == 200);
            }
            exchange.close();
        });
        receiver.start();
    }

    @AfterEach
    void stop() {
        receiver.stop(0);
    }

    @Test
    void changesGoSignedToAllowedHostsWithRetriesAndNoRedirects(User ann, Stack stack) throws GeneralSecurityException {
        String host = "127.0.0.1:" + receiver.getAddress().getPort();
        Object hook = Body.of("url", "http://" + host + TARGET, "project", ann.name());
        assertThat(stack.admin().post("/webhooks", hook).problem(400)).contains("CAIRN_WEBHOOKS_HOSTS");

        stack.use(Map.of("CAIRN_WEBHOOKS_HOSTS", host));
        ann.post("/webhooks", hook).problem(403);
        Reply made = stack.admin().post("/webhooks", hook).expect(201);
        String secret = made.text("secret");
        assertThat(stack.admin().get("/webhooks").body()).contains(host).doesNotContain(secret);
        Mcp mcp = stack.admin().mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all");
        String path = "/src/" + ann.name();

        statuses.add(503);
        mcp.call("continuity_begin", "workspace_path", path, "project", ann.name(), "objective", "Ship the board");
        await().atMost(Stack.PATIENCE)
                .until(() ->
                        mcp.call("project_board_status", "workspace_path", path).number("syncedCount") == 1);
        assertThat(received).hasSize(2);
        assertThat(received.get(1).body()).contains("Ship the board");
        assertThat(received.get(1).signature())
                .isEqualTo(signature(secret, received.get(1).body()));

        PlainVisitor console = PlainVisitor.of(stack.admin(), stack);
        statuses.add(307);
        mcp.call("continuity_checkpoint", "action", "complete", "workspace_path", path, "expected_state_version", 1);
        await().atMost(Stack.PATIENCE)
                .until(() -> mcp.call("project_board_status", "workspace_path", path)
                        .at("last_error.code")
                        .asText()
                        .equals("receiver_refused"));
        assertThat(console.get("/settings/webhooks").body())
                .contains("Not delivered", "The receiver answered 307", "hx-confirm=\"Remove the webhook");
        assertThat(mcp.call("project_board_sync", "workspace_path", path).text("status"))
                .isEqualTo("synced");
        assertThat(mcp.call("project_board_sync", "workspace_path", path).text("status"))
                .isEqualTo("unchanged");
        assertThat(received).extracting(Received::path).hasSize(4).containsOnly(TARGET);

        statuses.add(200);
        mcp.call("continuity_begin", "workspace_path", path, "project", ann.name(), "objective", "Paint the board");
        await().atMost(Stack.PATIENCE).untilTrue(hungUp);
        assertThat(stack.logs()).doesNotContain("a%2Fb", "Connection was closed");

        stack.admin().delete("/webhooks/" + made.text("id"));
        Reply audit = stack.admin().get("/audit?action=webhook.removed");
        assertThat(audit.text("items.0.subject_name")).isEqualTo(host);
        assertThat(audit.body()).doesNotContain(TARGET);
    }

    /** The one thread that serves is held until Cairn closes the connection. */
    private static void writeUntilHungUp(OutputStream body) {
        try {
            while (true) {
                body.write(new byte[1024]);
            }
        } catch (IOException e) {
            // Cairn has hung up.
        }
    }

    private static String signature(String secret, String body) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
        return "sha256=" + HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
    }
}
