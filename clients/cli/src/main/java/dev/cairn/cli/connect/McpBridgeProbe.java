package dev.cairn.cli.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts the MCP stdio bridge ({@code cairn mcp}) as a host does, and asks it for its tools. */
final class McpBridgeProbe {
    private static final int TIMEOUT_SECONDS = 30;

    private static final String INITIALIZE = """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",            "capabilities":{},"clientInfo":{"name":"cairn-doctor","version":"1"}}}
            """;
    private static final String LIST_TOOLS = """
            {"jsonrpc":"2.0","method":"notifications/initialized"}
            {"jsonrpc":"2.0","id":2,"method":"tools/list"}
            """;

    private McpBridgeProbe() {}

    static int countTools(List<String> command) throws IOException {
        Process bridge = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS).execute(bridge::destroyForcibly);
        try (Writer requests = bridge.outputWriter(UTF_8);
                BufferedReader replies = bridge.inputReader(UTF_8)) {
            ask(requests, replies, INITIALIZE, command);
            return ask(requests, replies, LIST_TOOLS, command).path("tools").size();
        } finally {
            bridge.destroy();
        }
    }

    private static JsonNode ask(Writer requests, BufferedReader replies, String request, List<String> command)
            throws IOException {
        requests.write(request);
        requests.flush();
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            JsonNode reply = Json.MAPPER.readTree(line);
            if (reply.has("error")) {
                throw CairnException.unavailable(
                        "bridge_failed", reply.at("/error/message").asText());
            }
            if (reply.has("result")) {
                return reply.path("result");
            }
        }
        throw CairnException.unavailable(
                "bridge_failed", "No answer from `" + String.join(" ", command) + "`. Run it to see why.");
    }
}
