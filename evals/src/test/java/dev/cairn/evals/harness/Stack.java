package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.scratch.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Cairn as {@code ./cairn up} runs it. Whatever a test kills or stops is started again before the next test. */
public final class Stack implements AutoCloseable {
    /** How long to wait for what should happen soon. It bounds a failing test, and measures nothing. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Home home;
    private Map<String, String> wantedSettings = Map.of();
    private Map<String, String> runningSettings = Map.of();
    private boolean whole;
    private boolean closed;
    private AssertionError firstStartFailure;
    private boolean everStarted;

    Stack(Home home) {
        this.home = home;
        whole = !home.temporary();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** A loopback port that nothing listens on. */
    public static int freePort() {
        return Home.freePort();
    }

    /** A second server in a home of its own, not yet started, for a change that cannot be taken back. */
    public static Stack separate() throws IOException {
        return new Stack(Home.temporary(false));
    }

    public URI url() {
        return URI.create(home.settings().url());
    }

    public Path home() {
        return home.folder();
    }

    public Path transcriptRoot() {
        return home().resolve(Home.TRANSCRIPTS);
    }

    public boolean isCluster() {
        return home.cluster();
    }

    /** The process that serves REST and MCP. */
    public String gateway() {
        return isCluster() ? "memory-gateway" : "standalone";
    }

    public Rest anonymous() {
        return new Rest(url(), Map.of());
    }

    /** The first user. All tests share this one, so keep data with a new user. */
    public User admin() {
        restoreUnlessRunning();
        return as("admin", home.settings().get("CAIRN_ADMIN_TOKEN").orElseThrow());
    }

    public User newUser() {
        String name = "user-" + UUID.randomUUID().toString().substring(0, 8);
        return as(
                name, admin().post("/users", Body.of("name", name)).expect(201).text("token"));
    }

    public User as(String name, String token) {
        return new User(this, name, token);
    }

    /** The launcher as the home's owner runs it: with no CAIRN_TOKEN. */
    public Cli cli() {
        return new Cli(home.environment(), Home.CHECKOUT, "").with(runningSettings);
    }

    /** Runs with these settings beside the defaults until the test class ends. It restarts only if they differ. */
    public void use(Map<String, String> settings) {
        wantedSettings = Map.copyOf(settings);
        restore();
    }

    /** Starts whatever is not running. */
    public void up() {
        whole = false;
        runningSettings = wantedSettings;
        (isCluster() ? cli().run("up", "--cluster") : cli().run("up")).expect(0);
        whole = true;
    }

    public void down() {
        whole = false;
        cli().run("down").expect(0);
    }

    /** Ends a process as {@code kill -9} does. Its name is the one that {@code cairn status} gives. */
    public void kill(String name) {
        toBreak(name).kill();
    }

    /** A process for a test to stop. It is started again before the next test. */
    public ServerProcess toBreak(String name) {
        whole = false;
        return Json.read(process(name), ServerProcess.class);
    }

    public long pid(String name) {
        return process(name).path("pid").asLong();
    }

    private JsonNode process(String name) {
        JsonNode processes = cli().run("status", "--json").json().path("processes");
        return processes
                .valueStream()
                .filter(process -> process.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is not among " + processes));
    }

    /** The whole database as {@code pg_dump} writes it. */
    public String dump() throws IOException, InterruptedException {
        String port = process("postgres").path("port").asText();
        ProcessBuilder command = new ProcessBuilder(
                        home.settings()
                                .cache()
                                .resolve("postgresql-18/bin/pg_dump")
                                .toString(),
                        "postgresql://cairn@127.0.0.1:" + port + "/cairn")
                .redirectErrorStream(true);
        command.environment()
                .put("PGPASSWORD", home.settings().get("CAIRN_DB_PASSWORD").orElseThrow());
        Process process = command.start();
        String dump = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new AssertionError("pg_dump failed: " + dump);
        }
        return dump;
    }

    /** All that every process has logged so far. */
    public String logs() {
        try (Stream<Path> files = Files.walk(home().resolve("logs"))) {
            StringBuilder logs = new StringBuilder();
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                logs.append(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
            }
            return logs.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A stack that never started fails every test at once, with the reason. */
    void restore() {
        if (firstStartFailure != null) {
            throw new AssertionError("The stack did not start.", firstStartFailure);
        }
        try {
            if (!whole || !wantedSettings.equals(runningSettings)) {
                up();
            }
            everStarted = true;
        } catch (AssertionError e) {
            firstStartFailure = everStarted ? null : e;
            throw e;
        }
    }

    void forgetExtraSettings() {
        wantedSettings = Map.of();
    }

    @Override
    public synchronized void close() {
        if (closed || !home.temporary()) {
            return;
        }
        closed = true;
        down();
        try {
            home.discard();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A {@code @BeforeAll} method may ask for a user before any test has started the stack. */
    private void restoreUnlessRunning() {
        if (!everStarted) {
            restore();
        }
    }
}
