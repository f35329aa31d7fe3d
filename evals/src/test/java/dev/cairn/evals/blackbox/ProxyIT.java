package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.CompanyProxy;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The names under .test exist only for the proxy. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class ProxyIT {
    private static CompanyProxy proxy;

    @BeforeAll
    static void start(Stack stack) throws IOException {
        proxy = new CompanyProxy();
        proxy.route("cairn.test", stack.url().getPort());
        Map<String, String> settings = new HashMap<>(proxy.settings());
        settings.put("CAIRN_PUBLIC_URL", "http://cairn.test");
        settings.put("CAIRN_WEBHOOKS_HOSTS", "board.test,127.0.0.1");
        settings.put("CAIRN_OIDC_ISSUER", "https://provider.test");
        settings.put("CAIRN_OIDC_CLIENT_ID", "cairn");
        stack.use(settings);
    }

    @AfterAll
    static void stop() throws IOException {
        proxy.close();
    }

    @Test
    void providerIsAskedForThroughTheProxy(Stack stack) {
        stack.anonymous().root().get("/oidc/login").problem(503);

        assertThat(proxy.requests()).contains("CONNECT provider.test:443 HTTP/1.1");
    }

    @Test
    void metadataNamesThePublicAddress(Stack stack) {
        assertThat(stack.anonymous()
                        .root()
                        .get("/.well-known/oauth-protected-resource/mcp")
                        .text("resource"))
                .isEqualTo("http://cairn.test/mcp");
    }

    @Test
    void eachWebhookGoesItsOwnWay(Stack stack, User ann) throws IOException {
        List<String> received = new CopyOnWriteArrayList<>();
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            received.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        receiver.start();
        try {
            int port = receiver.getAddress().getPort();
            proxy.route("board.test", port);
            for (String url : List.of("http://board.test/far", "http://127.0.0.1:" + port + "/near")) {
                stack.admin()
                        .post("/webhooks", Body.of("url", url, "project", ann.name()))
                        .expect(201);
            }

            stack.admin()
                    .mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all")
                    .call(
                            "continuity_begin",
                            "workspace_path",
                            "/src/" + ann.name(),
                            "project",
                            ann.name(),
                            "objective",
                            "Ship");

            await().atMost(Stack.PATIENCE)
                    .untilAsserted(() -> assertThat(received).contains("/far", "/near"));
            assertThat(proxy.requests())
                    .anyMatch(line -> line.contains("/far"))
                    .noneMatch(line -> line.contains("/near"));
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void commandsAndHooksReachTheServerThroughTheProxyOfConfigEnv(Stack stack, User ann) throws IOException {
        Laptop laptop = Laptop.of(ann, stack).with("CAIRN_URL", "http://cairn.test");
        Files.writeString(
                Files.createDirectory(laptop.home().resolve(".cairn")).resolve("config.env"),
                proxy.settings().entrySet().stream()
                        .map(setting -> setting + "\n")
                        .collect(Collectors.joining()));
        Cli cli = laptop.cli();
        String id = ann.remember("global", "Ann sails on Sundays.", "tier", "pinned")
                .text("result.memory_id");

        cli.run("edit", id, "Ann sails on Mondays.").expect(0);
        cli.run("export", "ann.jsonl").expect(0);
        cli.with(Map.of("CAIRN_TOKEN", stack.newUser().token()))
                .run("import", "ann.jsonl")
                .expect(0);

        assertThat(laptop.open("claude-code", laptop.home()).start()).contains("on Mondays");
        assertThat(proxy.requests()).anyMatch(line -> line.startsWith("PATCH http://cairn.test/"));
        for (String refused : List.of("http://blocked.test", "https://blocked.test")) {
            assertThat(cli.with(Map.of("CAIRN_URL", refused))
                            .run("search", "sails")
                            .err())
                    .contains("403", "through the proxy 127.0.0.1:")
                    .doesNotContain("p@ss", "p%40ss");
        }
    }
}
