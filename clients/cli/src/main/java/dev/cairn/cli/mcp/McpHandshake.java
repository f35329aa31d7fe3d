package dev.cairn.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Answers a host's MCP handshake even while the server is down, because a host whose handshake fails has no tools until
 * it is restarted. During an outage this class replies with the server's last answer, cached on disk. When the server
 * is back, it tells the host to list the tools again.
 */
final class McpHandshake {
    /** The protocol versions, newest first. The bridge works the same for all of them. */
    private static final List<String> VERSIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    private static final Duration POLL = Duration.ofSeconds(2);
    private static final String TOOLS_CHANGED = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/tools/list_changed\"}";

    private final McpServerClient server;
    private final Consumer<String> host;
    private final AtomicBoolean watching = new AtomicBoolean();

    McpHandshake(McpServerClient server, Consumer<String> host) {
        this.server = server;
        this.host = host;
    }

    ObjectNode initialize(JsonNode parameters) {
        ObjectNode answer;
        try {
            answer = cache("initialize", server.ask("initialize", parameters));
        } catch (CairnException e) {
            System.err.println("cairn mcp: " + e.detail());
            String asked = parameters.path("protocolVersion").asText();
            answer = RpcReplies.result(cached("initialize")
                    .orElseGet(McpHandshake::placeholderResult)
                    .put("protocolVersion", VERSIONS.contains(asked) ? asked : VERSIONS.get(0)));
        }
        if (answer.path("result") instanceof ObjectNode result) {
            // Only tools are offered. Other capabilities, such as logging, need a stream to the server that the bridge
            // does not keep.
            result.putObject("capabilities").putObject("tools").put("listChanged", true);
        }
        return answer;
    }

    ObjectNode tools(JsonNode parameters) {
        String name = "tools-" + server.toolSet();
        try {
            ObjectNode answer = server.ask("tools/list", parameters);
            return parameters.hasNonNull("cursor") ? answer : cache(name, answer);
        } catch (CairnException e) {
            watch();
            return RpcReplies.result(cached(name).orElseThrow(() -> e));
        }
    }

    private static ObjectNode placeholderResult() {
        ObjectNode result = Json.MAPPER.createObjectNode();
        result.putObject("serverInfo").put("name", "cairn").put("version", "unknown");
        return result;
    }

    private void watch() {
        if (watching.compareAndSet(false, true)) {
            Thread watcher = new Thread(this::announceReturn, "server-watch");
            watcher.setDaemon(true);
            watcher.start();
        }
    }

    private void announceReturn() {
        try {
            do {
                Thread.sleep(POLL.toMillis());
            } while (!isBack());
            watching.set(false);
            host.accept(TOOLS_CHANGED);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isBack() {
        try {
            return server.ask("ping", MissingNode.getInstance()).has("result");
        } catch (CairnException e) {
            return false;
        }
    }

    private ObjectNode cache(String name, ObjectNode answer) {
        if (answer.path("result") instanceof ObjectNode result && !cached(name).equals(Optional.of(result))) {
            try {
                new CaptureFolder(server.home()).write(file(name), Json.write(result));
            } catch (IOException e) {
                System.err.println("cairn mcp: " + file(name)
                        + " cannot be written, so tools are listed only while the server is up.");
            }
        }
        return answer;
    }

    private Optional<ObjectNode> cached(String name) {
        try {
            return Json.MAPPER.readTree(file(name).toFile()) instanceof ObjectNode result
                    ? Optional.of(result)
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path file(String name) {
        return server.home().resolve("mcp").resolve(name + ".json");
    }
}
