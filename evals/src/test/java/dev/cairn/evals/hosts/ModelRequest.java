package dev.cairn.evals.hosts;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;

/** What a host sent to its model. */
record ModelRequest(String path, JsonNode body) {
    /** Every string in the request, in order: instructions, tools, messages and results. */
    String text() {
        return strings(body);
    }

    static String strings(JsonNode node) {
        return node.isContainerNode()
                ? node.valueStream().map(ModelRequest::strings).collect(Collectors.joining("\n"))
                : node.asText();
    }
}
