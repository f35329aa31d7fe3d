package dev.cairn.evals.docs;

import static dev.cairn.evals.docs.Markdown.code;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.User;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Describes the MCP tools from {@code tools/list}. */
final class ToolReference {
    private ToolReference() {}

    static String tools(User user) {
        Map<String, List<JsonNode>> sets = new TreeMap<>();
        List.of("all", "core", "readonly", "standard").forEach(set -> sets.put(set, list(user, set)));
        StringBuilder page = new StringBuilder();
        for (JsonNode tool : sets.get("all")) {
            String heldBy = sets.keySet().stream()
                    .filter(set ->
                            sets.get(set).stream().map(ToolReference::name).anyMatch(name(tool)::equals))
                    .map(Markdown::code)
                    .collect(joining(", "));
            page.append("\n### %s\n\n%s\n\nSets: %s.\n"
                    .formatted(name(tool), Markdown.text(tool.get("description").asText()), heldBy));
            page.append(arguments(tool.get("inputSchema")));
        }
        return page.toString();
    }

    private static String arguments(JsonNode schema) {
        List<String> required =
                schema.path("required").valueStream().map(JsonNode::asText).toList();
        String rows = schema.path("properties")
                .propertyStream()
                .map(argument -> Markdown.row(
                        code(argument.getKey()) + (required.contains(argument.getKey()) ? " (required)" : ""),
                        RouteReference.type(argument.getValue(), ""),
                        argument.getValue().path("description").asText()))
                .collect(joining());
        return rows.isEmpty() ? "" : Markdown.header("Argument", "Type", "Meaning") + rows;
    }

    private static List<JsonNode> list(User user, String set) {
        return user.root()
                .header("Accept", "application/json, text/event-stream")
                .post("/mcp?tools=" + set, Body.of("jsonrpc", "2.0", "id", 1, "method", "tools/list"))
                .expect(200)
                .at("result/tools")
                .valueStream()
                .sorted(Comparator.comparing(ToolReference::name))
                .toList();
    }

    private static String name(JsonNode tool) {
        return tool.get("name").asText();
    }
}
