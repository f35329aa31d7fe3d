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

/** The tool that a host's own {@code mcp_tool} hooks call. It is not listed, so no model is offered it. */
final class HookTool {
    private HookTool() {}

    /** The arguments are the hook's input, and the result's text is its output. */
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
