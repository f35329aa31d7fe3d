package dev.cairn.evals.hooks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.TemporaryHome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Times hook commands in a temporary home directory with one repository, so that the caller's own agent settings are
 * never changed.
 */
final class HookSandbox {
    static final String HOST = "claude-code";
    static final String SCOPE = "repo:eval-hooks";

    private static final String REMOTE = "example.com/eval/hooks";
    static final String PROMPT = "Let's deploy to production this Friday.";
    private static final Duration DELIVERY_TIMEOUT = Duration.ofMinutes(1);

    /** Serves as the main class of an empty jar, whose start-up time is the baseline for the hooks. */
    static final class EmptyProgram {
        private EmptyProgram() {}

        public static void main(String[] args) {}
    }

    private final TemporaryHome home;
    private final CairnClient cairn;
    private final String build;
    private final Set<String> connected = new HashSet<>();
    private final StringBuilder log = new StringBuilder();

    /** Sets up the home directory. {@code build} is the path of the launcher script of the checkout to measure. */
    HookSandbox(TemporaryHome home, CairnClient cairn, String build) throws IOException {
        this.build = build;
        this.home = home;
        this.cairn = cairn;
        // These variables would make `cairn connect` edit the caller's own configuration files.
        home.environment().keySet().removeAll(List.of("CODEX_HOME", "GEMINI_CLI_HOME"));
        home.environment().put("HOME", home.resolve("").toString());
        home.environment().put("CAIRN_HOME", home.resolve("cairn").toString());
        home.write("repository/.git/config", "[remote \"origin\"]\nurl = https://" + REMOTE + ".git\n");
        // The token goes in a file, because every user of the machine can see a command line.
        home.write("headers", "Authorization: Bearer " + cairn.token() + "\nContent-Type: application/json\n");
        writeEmptyJar();
    }

    /** Installs Cairn's hooks for the agent host, and starts the bridge ({@code cairn mcp}) as the host would. */
    RunningBridge connect(String host) throws IOException {
        if (connected.add(host)) {
            time(Map.of(), "", build, "connect", host);
        }
        return new RunningBridge(home.command(installed(), "mcp", "--host", host)
                .directory(home.resolve("repository").toFile()));
    }

    /** Runs {@code cairn connect --remove} for each connected host, which revokes the host's token. */
    void disconnect() {
        connected.forEach(host -> time(Map.of(), "", build, "connect", host, "--remove"));
    }

    /** Runs the installed hook through a shell, as a host does, and returns the time in milliseconds. */
    double installedHook(String host, String event, Map<String, ?> fields, String expected) {
        return time(
                input(event, fields), expected, "sh", "-c", "\"$@\"", "sh", installed(), "hook", event, "--host", host);
    }

    /** Builds the input of a hook event, with a new session id. */
    Map<String, Object> input(String event, Map<String, ?> fields) {
        Map<String, Object> input = new HashMap<>(fields);
        input.put("hook_event_name", event);
        input.put("session_id", UUID.randomUUID().toString());
        input.put("cwd", home.resolve("repository").toString());
        return input;
    }

    String installed() {
        return home.resolve("cairn/bin/cairn").toString();
    }

    double emptyJar() {
        return time(
                Map.of(),
                "",
                TemporaryHome.java(),
                "-jar",
                home.resolve("empty.jar").toString());
    }

    /**
     * Sends a hook's request directly with curl, with the fields that the route needs, and returns the time in
     * milliseconds.
     */
    double curl(String route, String expected) {
        String session = UUID.randomUUID().toString();
        ObjectNode request = Json.MAPPER
                .createObjectNode()
                .put("host", HOST)
                .put("session_id", session)
                .put("scope", SCOPE);
        if (route.endsWith("/stop")) {
            request.putPOJO(
                    "turns", List.of(Map.of("id", session, "role", "user", "content", "Say hello to " + session)));
        } else {
            request.put("workspace_path", home.resolve("repository").toString()).put("remote", REMOTE);
        }
        if (route.endsWith("/prompt")) {
            request.put("prompt", PROMPT);
        }
        String url = cairn.url() + "/api/v1" + route;
        return time(request, expected, "curl", "-sSf", "-H", "@" + home.resolve("headers"), "--data-binary", "@-", url);
    }

    double hook(String launcher, String event, String expected) {
        String session = UUID.randomUUID().toString();
        Map<String, String> message = Map.of("role", "user", "content", "Say hello to " + session);
        log.append(Json.write(Map.of("type", "user", "uuid", session, "message", message)))
                .append('\n');
        Map<String, String> input = Map.of(
                "hook_event_name", event,
                "session_id", session,
                "cwd", home.resolve("repository").toString(),
                "transcript_path",
                        home.write("conversation.jsonl", log.toString()).toString(),
                "prompt", PROMPT);
        double millis = time(input, expected, launcher, "hook", event, "--host", HOST);
        awaitSender();
        return millis;
    }

    /**
     * Runs a command and returns the time in milliseconds. The output must contain {@code expected}, so that a hook
     * that fails quickly is not counted as fast.
     */
    double time(Object input, String expected, String... words) {
        ProcessBuilder command = home.command(words)
                .directory(home.resolve("repository").toFile())
                .redirectInput(home.write("input", Json.write(input)).toFile());
        Stopwatch watch = new Stopwatch();
        require(TemporaryHome.run(command), expected);
        return watch.millis();
    }

    static void require(String output, String expected) {
        if (!output.contains(expected)) {
            throw CairnException.unavailable(
                    "hook_silent", "A hook did not bring the memory up. Is the server overloaded, or using an LLM?");
        }
    }

    /**
     * Waits until the background process that a Stop hook starts has delivered its turns, so that it does not slow the
     * next command. Fails if the turns are not delivered in time.
     */
    private void awaitSender() {
        Instant end = Instant.now().plus(DELIVERY_TIMEOUT);
        while (holdsFiles("notes") || holdsFiles("spool")) {
            if (Instant.now().isAfter(end)) {
                throw CairnException.unavailable("not_captured", "The turns of a stop hook did not reach the server.");
            }
            Pause.of(Duration.ofMillis(400));
        }
    }

    private boolean holdsFiles(String folder) {
        String[] names =
                home.resolve("cairn/capture/" + HOST + "/" + folder).toFile().list();
        return names != null && names.length > 0;
    }

    private void writeEmptyJar() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, EmptyProgram.class.getName());
        String entry = EmptyProgram.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(home.resolve("empty.jar")), manifest);
                InputStream code = Objects.requireNonNull(EmptyProgram.class.getResourceAsStream("/" + entry))) {
            jar.putNextEntry(new JarEntry(entry));
            code.transferTo(jar);
        }
    }
}
