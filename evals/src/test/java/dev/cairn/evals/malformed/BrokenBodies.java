package dev.cairn.evals.malformed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Breaks a good request in one place at a time, so that the rest of it still reaches the code behind the first checks.
 * The places are those of the request and those of its schema.
 *
 * @param document where the schema's references lead
 */
record BrokenBodies(JsonNode document) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int MAX_DEPTH = 4;

    Stream<JsonNode> of(String name, JsonNode good, JsonNode schema) {
        return inside(name, good, resolved(schema), 0);
    }

    private Stream<JsonNode> broken(String place, JsonNode good, JsonNode reference, int depth) {
        JsonNode schema = resolved(reference);
        String type = schema.path("type").toString();
        Stream<String> ofItsType = type.matches(".*(integer|number).*") || good.isNumber()
                ? BadValues.NUMBERS.stream()
                : type.matches(".*(boolean|array|object).*") ? Stream.empty() : BadValues.STRINGS.stream();
        Stream<JsonNode> replaced =
                BadValues.at(
                                place,
                                Stream.concat(ofItsType, BadValues.SHAPES.stream())
                                        .toList())
                        .stream()
                        .map(json -> NODES.rawValueNode(new RawValue(json)));
        return depth == MAX_DEPTH ? replaced : Stream.concat(replaced, inside(place, good, schema, depth + 1));
    }

    private Stream<JsonNode> inside(String place, JsonNode good, JsonNode schema, int depth) {
        if (good.isArray() || schema.has("items")) {
            return broken(place + "[]", good.path(0), schema.path("items"), depth)
                    .map(element -> NODES.arrayNode().add(element));
        }
        Set<String> fields = new TreeSet<>();
        good.fieldNames().forEachRemaining(fields::add);
        schema.path("properties").fieldNames().forEachRemaining(fields::add);
        return fields.stream()
                .map(field -> broken(
                                place + "." + field,
                                good.path(field),
                                schema.path("properties").path(field),
                                depth)
                        .map(value -> with(good, field, value)))
                .flatMap(Function.identity());
    }

    private static JsonNode with(JsonNode good, String field, JsonNode value) {
        return (good instanceof ObjectNode object ? object.deepCopy() : NODES.objectNode()).set(field, value);
    }

    private JsonNode resolved(JsonNode schema) {
        if (schema.has("anyOf")) {
            return resolved(schema.get("anyOf").path(0));
        }
        return schema.has("$ref") ? document.at(schema.get("$ref").asText().substring(1)) : schema;
    }
}
