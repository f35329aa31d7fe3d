package dev.cairn.evals.hooks;

import dev.cairn.core.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;

/** Keeps a {@code cairn mcp} process running, as an agent host does, and sends JSON-RPC requests to it. */
final class RunningBridge implements AutoCloseable {
    private final Process process;
    private final BufferedReader replies;
    private final PrintStream requests;

    RunningBridge(ProcessBuilder command) throws IOException {
        process = command.start();
        replies = process.inputReader(StandardCharsets.UTF_8);
        requests = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
        ask("ping", Map.of());
    }

    /** Sends a JSON-RPC request and returns the reply line. */
    String ask(String method, Map<String, ?> parameters) {
        requests.println(Json.write(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", parameters)));
        try {
            return Objects.requireNonNullElse(replies.readLine(), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        requests.close();
        process.onExit().join();
    }
}
