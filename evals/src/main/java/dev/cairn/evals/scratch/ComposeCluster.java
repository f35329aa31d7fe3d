package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.CairnClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs compose.yaml with two replicas of every service, in the Linux namespaces that {@code deploy/rehearsal/run} sets
 * up in place of a container engine.
 */
public final class ComposeCluster implements BreakableCluster {
    public static final String MODEL = "all-MiniLM-L6-v2";
    private static final int LLM_PORT = 11434;

    private final Path state;
    private final Process llmRelay;

    public ComposeCluster(Map<String, String> settings, StandInLlm llm) throws IOException {
        if (System.getenv("REHEARSAL") == null) {
            throw CairnException.invalid("no_rehearsal", "Put deploy/rehearsal/run before this command.");
        }
        state = Path.of(System.getenv("REHEARSAL"));
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(llm.settings());
        // The containers cannot reach the host's loopback address, so socat relays the fake LLM on Ollama's usual port.
        int port = URI.create(String.valueOf(all.get("CAIRN_LLM_BASE_URL"))).getPort();
        llmRelay = new ProcessBuilder(
                        System.getenv("REHEARSAL_PROGRAMS") + "/bin/socat",
                        "TCP-LISTEN:" + LLM_PORT + ",fork,nodelay,backlog=128",
                        "TCP:127.0.0.1:" + port + ",nodelay")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        all.put("CAIRN_LLM_BASE_URL", "http://host.docker.internal:" + LLM_PORT);
        all.put("CAIRN_EMBEDDING_MODEL", "/var/cache/cairn/test-models/" + MODEL);
        all.put("CAIRN_PORT", "8720-8721");
        Files.write(
                state.resolve(".env"),
                all.entrySet().stream().map(Object::toString).toList());
    }

    /**
     * Changes the network with {@code docker compose link}, a command that only the stand-in for Docker in
     * {@code deploy/rehearsal} has. The arguments are "cut" or "delay" followed by two service names, or "mend" to
     * restore all links.
     */
    public static void link(String... words) {
        compose("link", words);
    }

    @Override
    public void up() {
        compose(
                "up",
                "--wait",
                "--scale=memory-gateway=2",
                "--scale=ingest-worker=2",
                "--scale=retrieval-service=2",
                "--scale=evolve-worker=2");
    }

    @Override
    public CairnClient admin() {
        String token = compose(
                "exec", "memory-gateway", "sed", "-n", "s/^CAIRN_ADMIN_TOKEN=//p", "/var/lib/cairn/secrets.env");
        return new CairnClient(
                processes().stream()
                        .filter(process -> process.port() > 0)
                        .map(process -> URI.create("http://127.0.0.1:" + process.port()))
                        .toList(),
                token.strip());
    }

    @Override
    public List<ServerProcess> processes() {
        return compose("ps")
                .lines()
                .map(line -> Json.read(line, ServerProcess.class))
                .toList();
    }

    @Override
    public void wipeKafka() {
        TemporaryHome.run(new ProcessBuilder("rm", "-r", state + "/volumes/kafka"));
    }

    @Override
    public void copyLogs(Path folder) {
        TemporaryHome.run(new ProcessBuilder("cp", "-RT", state + "/logs", folder.toString()));
    }

    @Override
    public void close() {
        llmRelay.destroy();
        link("mend");
        compose("down", "--volumes");
    }

    private static String compose(String action, String... words) {
        ProcessBuilder command =
                new ProcessBuilder(Stream.concat(Stream.of("docker", "compose", action), Stream.of(words))
                        .toList());
        // The caller's settings are removed, because Compose would prefer a variable such as CAIRN_PORT to its value in
        // .env.
        command.environment().keySet().removeIf(name -> name.startsWith("CAIRN_"));
        return TemporaryHome.run(command.redirectError(ProcessBuilder.Redirect.INHERIT));
    }
}
