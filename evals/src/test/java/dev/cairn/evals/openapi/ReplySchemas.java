package dev.cairn.evals.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.walk.Row;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks replies against what the OpenAPI document says of them. */
public final class ReplySchemas {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private final JsonNode components;
    private final Map<String, JsonNode> operations = new TreeMap<>();

    public ReplySchemas(Rest server) {
        JsonNode document =
                server.root().get("/q/openapi?format=json").expect(200).json();
        components = document.path("components").path("schemas");
        document.path("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) ->
                        operations.put(Row.route(method, path.replaceFirst("^/api/v1", "")), operation)));
    }

    /** By route, as {@link Row#name()} gives it. */
    Map<String, JsonNode> operations() {
        return operations;
    }

    /** How a reply differs from its description. */
    public List<String> faults(String route, int status, String body) {
        JsonNode reply =
                operations.get(route).path("responses").path(status < 400 ? Integer.toString(status) : "default");
        if (reply.isMissingNode()) {
            return List.of("status " + status + " is not described");
        }
        JsonNode schema = reply.path("content")
                .path(status < 400 ? "application/json" : "application/problem+json")
                .path("schema");
        if (schema.isMissingNode()) {
            return body.isEmpty() || reply.has("content") ? List.of() : List.of("its body is not described");
        }
        ObjectNode whole = schema.deepCopy();
        whole.set("$defs", components);
        return SCHEMAS
                .getSchema(whole.toString().replace("#/components/schemas/", "#/$defs/"))
                .validate(Json.read(body, JsonNode.class))
                .stream()
                .map(Object::toString)
                .toList();
    }
}
