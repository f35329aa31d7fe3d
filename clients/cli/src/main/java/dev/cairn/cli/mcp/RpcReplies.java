package dev.cairn.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import org.jspecify.annotations.Nullable;

/** Builds JSON-RPC replies in the same shapes as the server's. The caller adds the id. */
final class RpcReplies {
    static final int PARSE_ERROR = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int INTERNAL_ERROR = -32603;

    private record Failure(String error, String message) {}

    private RpcReplies() {}

    static ObjectNode result(JsonNode result) {
        return Json.MAPPER.createObjectNode().put("jsonrpc", "2.0").set("result", result);
    }

    static ObjectNode error(int code, String message) {
        ObjectNode answer = Json.MAPPER.createObjectNode().put("jsonrpc", "2.0");
        answer.putObject("error").put("code", code).put("message", message);
        return answer;
    }

    static ObjectNode toolResult(Object content) {
        return tool(content, false);
    }

    /** Reports a failure as a tool result, because hosts do not show protocol errors to the model. */
    static ObjectNode toolFailure(CairnException failure) {
        return tool(new Failure(failure.code(), failure.detail()), true);
    }

    /** Returns the JSON content of a tool's result, or null if the call failed. */
    static @Nullable ObjectNode content(ObjectNode answer) {
        JsonNode result = answer.path("result");
        return result.has("content") && !result.path("isError").asBoolean()
                ? Json.read(result.at("/content/0/text").asText(), ObjectNode.class)
                : null;
    }

    private static ObjectNode tool(Object content, boolean failed) {
        return text(Json.MAPPER.createObjectNode().put("isError", failed), Json.write(content));
    }

    /** Adds a text to a tool's result, and returns the reply that carries the result. */
    static ObjectNode text(ObjectNode result, String text) {
        result.putArray("content").addObject().put("type", "text").put("text", text);
        return result(result);
    }
}
