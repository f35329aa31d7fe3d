package dev.cairn.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Checks that a message has the shape that the MCP extension assumes. With any other, the extension throws or never
 * answers.
 */
final class JsonRpcValidator {
    private static final List<String> OBJECTS = List.of(
            "/params",
            "/params/arguments",
            "/params/_meta",
            "/params/capabilities",
            "/params/clientInfo",
            "/params/ref",
            "/params/argument");
    private static final List<String> STRINGS = List.of("/method", "/params/cursor");
    private static final Map<String, List<String>> REQUIRED_STRINGS = Map.of(
            "initialize", List.of("/params/protocolVersion", "/params/clientInfo/name", "/params/clientInfo/version"),
            "tools/call", List.of("/params/name"),
            "prompts/get", List.of("/params/name"),
            "resources/read", List.of("/params/uri"),
            "resources/subscribe", List.of("/params/uri"),
            "resources/unsubscribe", List.of("/params/uri"),
            "logging/setLevel", List.of("/params/level"),
            "completion/complete", List.of("/params/ref/type", "/params/argument/name", "/params/argument/value"));

    private JsonRpcValidator() {}

    /** Returns what is wrong with a message or a batch, if anything. */
    static Optional<String> fault(JsonNode sent) {
        return messages(sent).flatMap(JsonRpcValidator::faults).findFirst();
    }

    /**
     * Removes what makes the MCP extension fail and Cairn does not need: null arguments, the client's icons, and
     * capabilities that are not objects. True if anything was removed.
     */
    static boolean trim(JsonNode sent) {
        boolean trimmed = false;
        for (JsonNode message : messages(sent).toList()) {
            trimmed |= remove(message.at("/params/arguments"), JsonNode::isNull);

            trimmed |= message.at("/params/clientInfo") instanceof ObjectNode client && client.remove("icons") != null;
            trimmed |= remove(message.at("/params/capabilities"), capability -> !capability.isObject());
        }
        return trimmed;
    }

    private static boolean remove(JsonNode from, Predicate<JsonNode> unwanted) {
        int size = from.size();
        return from instanceof ObjectNode object && object.removeIf(unwanted).size() < size;
    }

    private static Stream<JsonNode> messages(JsonNode sent) {
        return sent.isArray() && !sent.isEmpty() ? sent.valueStream() : Stream.of(sent);
    }

    private static Stream<String> faults(JsonNode message) {
        if (!message.path("jsonrpc").asText().equals("2.0")
                || message.path("method").isNull()
                || message.path("id").isContainerNode()) {
            return Stream.of("Send a JSON-RPC 2.0 message, whose params and arguments are objects.");
        }
        Stream<String> strings = Stream.concat(
                STRINGS.stream().filter(place -> isGiven(message.at(place))),
                REQUIRED_STRINGS.getOrDefault(message.path("method").asText(), List.of()).stream());
        return Stream.concat(
                OBJECTS.stream()
                        .filter(place ->
                                isGiven(message.at(place)) && !message.at(place).isObject())
                        .map(place -> name(place) + " must be an object."),
                strings.filter(place -> !message.at(place).isTextual())
                        .map(place -> name(place) + " must be a string."));
    }

    private static boolean isGiven(JsonNode value) {
        return !value.isMissingNode() && !value.isNull();
    }

    private static String name(String place) {
        return place.substring(1).replace('/', '.');
    }
}
