package dev.cairn.cli.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.hosts.HookEvent;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.json.LightJson;
import dev.cairn.cli.workspace.ChangedFilesNotice;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.json.Json;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Forwards an MCP host's requests to the server, and answers each one even if the server is down. It is thread-safe.
 */
final class McpBridge {
    private final McpServerClient server;
    private final Consumer<String> host;
    private final McpHandshake handshake;
    private final LogPathToolHandler logs;
    private final HostOpenFolders roots;
    private final ToolCallCaptureFilter captureFilter;
    private final @Nullable Host named;

    McpBridge(McpServerClient server, @Nullable Host named, Consumer<String> host) {
        roots = new HostOpenFolders(host);
        captureFilter = new ToolCallCaptureFilter(named, roots);
        this.named = named;
        this.server = server;
        this.host = host;
        handshake = new McpHandshake(server, host);
        logs = new LogPathToolHandler(server);
    }

    void receive(String line) {
        JsonNode reply;
        try {
            JsonNode message = Json.MAPPER.readTree(line);
            reply = message.isArray() && !message.isEmpty() ? replies(message) : reply(message);
        } catch (JsonProcessingException e) {
            reply = RpcReplies.error(RpcReplies.PARSE_ERROR, "Send one JSON-RPC message to a line.")
                    .putNull("id");
        }
        if (reply != null) {
            host.accept(Json.write(reply));
        }
    }

    private @Nullable JsonNode replies(JsonNode batch) {
        ArrayNode replies = Json.MAPPER.createArrayNode();
        for (JsonNode message : batch) {
            JsonNode reply = reply(message);
            if (reply != null) {
                replies.add(reply);
            }
        }
        return replies.isEmpty() ? null : replies;
    }

    /** Returns the reply to one message, or null for a notification or a response, which are not forwarded. */
    private @Nullable JsonNode reply(JsonNode message) {
        roots.observe(message);
        if (!message.path("method").isTextual()) {
            return message.has("result") || message.has("error")
                    ? null
                    : RpcReplies.error(RpcReplies.INVALID_REQUEST, "Send a JSON-RPC 2.0 request.")
                            .set("id", message.has("id") ? message.get("id") : NullNode.getInstance());
        }
        return message.has("id")
                ? answer(message.get("method").asText(), message.path("params")).set("id", message.get("id"))
                : null;
    }

    private ObjectNode answer(String method, JsonNode parameters) {
        try {
            return switch (method) {
                case "ping" -> RpcReplies.result(Json.MAPPER.createObjectNode());
                case "initialize" -> handshake.initialize(parameters);
                case "tools/list" -> handshake.tools(parameters);
                case "tools/call" -> call(parameters);
                default -> server.ask(method, parameters);
            };
        } catch (CairnException e) {
            return method.equals("tools/call")
                    ? RpcReplies.toolFailure(e)
                    : RpcReplies.error(RpcReplies.INTERNAL_ERROR, e.detail());
        } catch (RuntimeException e) {
            System.err.println("cairn mcp: " + ExceptionLogFormatter.trace(e));
            return RpcReplies.error(
                    RpcReplies.INTERNAL_ERROR, "`cairn mcp` failed; the cause is on its standard error.");
        }
    }

    private ObjectNode call(JsonNode parameters) {
        String tool = parameters.path("name").asText();
        JsonNode given = parameters.path("arguments");
        if (named != null && tool.equals(HookEvent.BRIDGE_TOOL)) {
            return HookTool.call(named, given);
        }
        if (given instanceof ObjectNode arguments) {
            WorkspaceArgumentFiller.complete(tool, arguments, roots::folders);
            // Name this machine's time zone in the arguments. Otherwise the server would take the zone from the UTC
            // offset in as_of, and ignore the request's time zone header.
            if (arguments.hasNonNull("as_of") && !arguments.hasNonNull("timezone")) {
                arguments.put("timezone", ZoneId.systemDefault().getId());
            }
        }
        captureFilter.require(server.home(), WorkspaceArgumentFiller.named(given));
        if (given instanceof ObjectNode arguments) {
            WorkspaceArgumentFiller.resolveProjectNames(arguments, roots::folders, server::scopes);
        }
        return given instanceof ObjectNode arguments && logs.handles(tool, arguments)
                ? logs.call(tool, arguments)
                : withChangedFilesNotice(server.ask("tools/call", parameters));
    }

    /**
     * Removes the {@code files} list from a tool's result. It names the files that the result's text mentions. If any
     * has changed since it was mentioned, a {@link ChangedFilesNotice} is appended to that text.
     */
    private ObjectNode withChangedFilesNotice(ObjectNode answer) {
        String text = answer.at("/result/content/0/text").asText();
        ObjectNode content = text.startsWith("{") && text.contains("\"files\"") ? RpcReplies.content(answer) : null;
        if (content == null || !content.has("block") || !content.has("files")) {
            return answer;
        }
        content.remove("files");
        String block = ChangedFilesNotice.appendTo(
                content.path("block").asText(),
                LightJson.read(text).objects("files"),
                roots.folders().get(0));
        return RpcReplies.toolResult(content.put("block", block));
    }
}
