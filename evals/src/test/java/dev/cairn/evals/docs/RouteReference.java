package dev.cairn.evals.docs;

import static dev.cairn.evals.docs.Markdown.code;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Describes the routes, and the types that they take and give, from the OpenAPI document. */
final class RouteReference {
    /** The page's conventions cover these. */
    private static final Set<String> COMMON_PARAMETERS = Set.of("space", "cursor", "limit", "wait");

    private RouteReference() {}

    static String routes(JsonNode api) {
        Map<String, StringBuilder> sections = new TreeMap<>();
        sorted(api.get("paths")).forEach((fullPath, methods) -> {
            String path = fullPath.replace("/api/v1", "");
            StringBuilder table = sections.computeIfAbsent(
                    path.split("/", -1)[1],
                    name -> new StringBuilder(
                            "\n### /" + name + "\n" + Markdown.header("Route", "Does", "Takes", "Gives")));
            sorted(methods)
                    .forEach((method, route) -> table.append(Markdown.row(
                            code(method.toUpperCase(Locale.ROOT) + " " + path),
                            route.path("summary").asText(),
                            takes(route),
                            gives(route))));
        });
        return String.join("", sections.values());
    }

    static String types(JsonNode api) {
        StringBuilder page = new StringBuilder();
        sorted(api.at("/components/schemas")).forEach((name, schema) -> {
            page.append("\n## ").append(name).append("\n\n");
            if (!schema.has("properties")) {
                page.append(type(schema, "")).append('\n');
            }
            sorted(schema.path("properties"))
                    .forEach((field, type) -> page.append("- " + code(field) + ": " + type(type, "") + "\n"));
        });
        return page.toString();
    }

    private static String takes(JsonNode route) {
        Stream<String> query = route.path("parameters")
                .valueStream()
                .filter(parameter -> parameter.path("in").asText().equals("query"))
                .map(parameter -> parameter.get("name").asText())
                .filter(name -> !COMMON_PARAMETERS.contains(name))
                .sorted()
                .map(name -> code("?" + name));
        return Stream.concat(bodies(route.path("requestBody")), query).collect(joining(", "));
    }

    private static String gives(JsonNode route) {
        return sorted(route.get("responses")).entrySet().stream()
                .filter(reply -> reply.getKey().startsWith("2"))
                .flatMap(reply -> bodies(reply.getValue()))
                .distinct()
                .collect(joining(" or "));
    }

    private static Stream<String> bodies(JsonNode message) {
        return sorted(message.path("content")).entrySet().stream()
                .map(body -> body.getKey().equals("application/json")
                        ? type(body.getValue().path("schema"), "types.md")
                        : code(body.getKey()));
    }

    /** A schema in a few words. A named one is a link to its heading in {@code page}. */
    static String type(JsonNode schema, String page) {
        if (schema.has("$ref")) {
            String name = schema.get("$ref").asText().replaceFirst(".*/", "");
            return "[" + name + "](" + page + "#" + Markdown.anchor(name) + ")";
        }
        if (schema.has("enum")) {
            return schema.get("enum")
                    .valueStream()
                    .map(value -> code(value.asText()))
                    .collect(joining(", "));
        }
        if (schema.has("items")) {
            return "list of " + type(schema.get("items"), page);
        }
        if (schema.has("properties")) {
            return sorted(schema.get("properties")).entrySet().stream()
                    .map(field -> code(field.getKey()) + ": " + type(field.getValue(), page))
                    .collect(joining(", ", "{", "}"));
        }
        for (String union : List.of("allOf", "anyOf", "oneOf")) {
            if (schema.has(union)) {
                return schema.get(union)
                        .valueStream()
                        .map(part -> type(part, page))
                        .collect(joining(union.equals("allOf") ? " with " : " or "));
            }
        }
        JsonNode type = schema.path("type");
        return type.isArray()
                ? type.valueStream().map(JsonNode::asText).collect(joining(" or "))
                : Objects.requireNonNullElse(type.textValue(), "any JSON");
    }

    /** The server lists an object's fields in no fixed order. */
    private static Map<String, JsonNode> sorted(JsonNode object) {
        Map<String, JsonNode> fields = new TreeMap<>();
        object.forEachEntry(fields::put);
        return fields;
    }
}
