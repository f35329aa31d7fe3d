package dev.cairn.gateway.mcp;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.BundledFiles;
import io.vertx.core.json.JsonObject;
import java.util.stream.Stream;

/**
 * Makes the {@code core} tool set cheaper in tokens for an agent. Its tool listing shows only the common parameters,
 * and its results leave out fields that repeat other fields. The tools still accept every parameter.
 */
final class CoreToolFormat {
    private static final JsonNode FILE =
            Json.read(BundledFiles.text(CoreToolFormat.class, "/mcp/core-tools.json"), JsonNode.class);

    private CoreToolFormat() {}

    static JsonObject listing() {
        return new JsonObject(Json.write(Json.MAPPER.createObjectNode().set("tools", FILE.get("tools"))));
    }

    /**
     * Removes a result's empty fields, and those that {@code core-tools.json} lists as "repeated" for the tool. The
     * result is unchanged if the tool has no such list, or if the call's arguments ask for one of the longer reply
     * formats.
     */
    static Object result(String tool, JsonNode arguments, Object full) {
        if (!FILE.get("repeated").has(tool)
                || Stream.of("conversation_json", "distilled_json", "value", "top_k")
                        .anyMatch(arguments::hasNonNull)) {
            return full;
        }
        ObjectNode light = Json.tree(full).deepCopy();
        for (JsonNode repeated : FILE.get("repeated").get(tool)) {
            JsonPointer field = JsonPointer.compile(repeated.asText());
            if (light.at(field.head()) instanceof ObjectNode holder) {
                holder.remove(field.last().getMatchingProperty());
            }
        }
        return light.removeIf(value -> value.isNull() || (value.isContainerNode() && value.isEmpty()));
    }
}
