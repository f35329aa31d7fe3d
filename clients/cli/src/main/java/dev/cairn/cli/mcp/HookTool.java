package dev.cairn.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.hook.HookHandler;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/**
 * Implements the MCP tool that a host's {@code mcp_tool} hooks call. It is not in the tool list, so no model sees it.
 */
final class HookTool {
    private HookTool() {}

    /** Runs the hook with the tool's arguments as its input, and returns its output as the tool's result. */
    static ObjectNode call(Host host, JsonNode arguments) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        byte[] input = Json.write(arguments).getBytes(StandardCharsets.UTF_8);
        HookHandler.answer(
                List.of(arguments.path("hook_event_name").asText(), "--host", host.id()),
                new HookHandler.Call(System.getenv(), Path.of(""), new ByteArrayInputStream(input)),
                new PrintStream(printed, false, StandardCharsets.UTF_8));
        return RpcReplies.text(Json.MAPPER.createObjectNode(), printed.toString(StandardCharsets.UTF_8));
    }
}
