package dev.cairn.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.json.Json;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureSenderTest {
    private static final Host HOST = Host.CLAUDE_CODE;
    private static final Instant MAY = Instant.parse("2020-05-01T00:00:00Z");

    @TempDir
    Path home;

    private final List<String> received = new CopyOnWriteArrayList<>();
    private volatile int status = 202;
    private HttpServer server;
    private CaptureSender sender;
    private Path log;
    private Path shop;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
            if (status == 202) {
                received.addAll(body.findValuesAsText("content"));
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write("{\"added\":1,\"code\":\"no\"}".getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.createContext("/api/v1/scopes/resolve", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write("{\"scope\":\"repo:shop\",\"settled\":true}".getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        sender = new CaptureSender(
                HOST,
                Settings.of(Map.of(
                        "HOME",
                        home.toString(),
                        "CAIRN_HOME",
                        cairn().toString(),
                        "CAIRN_URL",
                        url,
                        "CAIRN_TOKEN",
                        "t")));
        log = Files.createDirectories(home.resolve(".claude/projects/-shop")).resolve("s1.jsonl");
        shop = Files.createDirectories(home.resolve("shop"));
    }

    @AfterEach
    void close() {
        server.stop(0);
    }

    @Test
    void turnsWaitRedactedThroughAnOutageAndAreSentOnce() throws IOException {
        String token = "ghp_" + "a1B2c3D4e5".repeat(3) + "f6G7h8";
        say(shop, MAY, "Use " + token + " to push.");
        status = 503;

        assertThat(sender.send(MAY, false)).isFalse();

        try (Stream<Path> files = Files.walk(cairn())) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file).content().doesNotContain(token));
        }
        Files.delete(log);
        status = 202;
        sender.send(MAY, false);
        sender.send(MAY, false);
        assertThat(received).singleElement().asString().contains("[REDACTED");
        assertThat(CaptureStatus.of(cairn(), HOST).isHealthy()).isTrue();
    }

    @Test
    void followsFromTheDateAndNoticesTruncation() throws IOException {
        say(shop, MAY.minusSeconds(1), "before");
        say(shop, MAY, "first");
        Files.writeString(log, "{\"timestamp\":\"" + MAY + "\",\"type\":\"user\",\"mess", StandardOpenOption.APPEND);
        sender.send(MAY, false);
        Files.writeString(log, "age\":{\"content\":\"second\"}}\n", StandardOpenOption.APPEND);
        sender.send(MAY, false);
        Files.writeString(log, "");
        say(shop, MAY, "rewritten");
        sender.send(MAY, false);

        assertThat(received).containsExactly("first", "second", "rewritten");
    }

    @Test
    void earlierDateReadsTheLogAgain() throws IOException {
        say(shop, MAY.minusSeconds(1), "before");
        sender.send(MAY, false);
        assertThat(received).isEmpty();

        sender.send(Instant.EPOCH, false);

        assertThat(received).containsExactly("before");
    }

    @Test
    void conversationThatEntersAnExcludedFolderIsSentNoFurther() throws IOException {
        Path secret = home.resolve("secret");
        CaptureRules.load(cairn(), HOST).withPaths(List.of(), List.of(secret)).save(cairn(), HOST);
        for (Path folder : List.of(shop, secret.resolve("plans"), shop)) {
            say(folder, MAY, "in " + folder.getFileName());
            sender.send(MAY, false);
        }

        assertThat(received).containsExactly("in shop");
    }

    @Test
    void exclusionAlsoStopsWhatAlreadyWaits() throws IOException {
        say(shop, MAY, "waiting");
        status = 503;
        sender.send(MAY, false);
        CaptureRules.load(cairn(), HOST).withPaths(List.of(), List.of(shop)).save(cairn(), HOST);
        status = 202;

        sender.send(MAY, false);

        assertThat(received).isEmpty();
        assertThat(CaptureFolder.of(cairn(), HOST).hasBacklog()).isFalse();
    }

    @Test
    void refusedTurnsAreKeptReportedAndHoldUpNothing() throws IOException {
        say(shop, MAY, "refused");
        status = 400;
        sender.send(MAY, false);
        status = 202;
        say(shop, MAY, "next");
        sender.send(MAY, false);
        assertThat(CaptureFolder.of(cairn(), HOST).problemCode()).isEqualTo("turns_refused");

        sender.send(null, true);

        assertThat(received).containsExactly("next", "refused");
        assertThat(CaptureFolder.of(cairn(), HOST).problemCode()).isNull();
    }

    @Test
    void noteWaitsUntilABrokenProjectFileIsMended() throws IOException {
        say(shop, MAY, "kept");
        Path project = Files.writeString(shop.resolve(".cairn.toml"), "scope = oops");
        new CaptureRequest(CaptureRequest.Kind.STOP, 0, "s1", List.of(shop), log, null)
                .saveIn(CaptureFolder.of(cairn(), HOST));
        sender.sendUnlessAnotherWaits();
        assertThat(CaptureStatus.of(cairn(), HOST).problems())
                .singleElement()
                .asString()
                .contains(".cairn.toml");

        Files.writeString(project, "scope = \"repo:shop\"");
        sender.sendUnlessAnotherWaits();

        assertThat(received).containsExactly("kept");
    }

    private Path cairn() {
        return home.resolve(".cairn");
    }

    private void say(Path folder, Instant at, String words) throws IOException {
        Map<String, Object> record = Map.of(
                "type",
                "user",
                "uuid",
                UUID.randomUUID(),
                "sessionId",
                "s1",
                "cwd",
                folder.toString(),
                "timestamp",
                at,
                "message",
                Map.of("role", "user", "content", words));
        Files.writeString(log, Json.write(record) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
