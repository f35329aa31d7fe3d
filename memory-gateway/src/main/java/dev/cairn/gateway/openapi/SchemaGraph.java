package dev.cairn.gateway.openapi;

import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.MediaType;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.jspecify.annotations.Nullable;

/** Follows the references between the schemas of an OpenAPI document. */
record SchemaGraph(OpenAPI document) {
    private static final String PREFIX = "#/components/schemas/";

    static Schema reference(String name) {
        return OASFactory.createSchema().ref(PREFIX + name);
    }

    static Schema orNull(Schema schema) {
        if (schema.getType() == null && schema.getRef() == null) {
            // It allows any value already.
            return schema;
        }
        return OASFactory.createSchema()
                .addAnyOf(schema)
                .addAnyOf(OASFactory.createSchema().addType(Schema.SchemaType.NULL));
    }

    static String name(Schema reference) {
        return reference.getRef().substring(PREFIX.length());
    }

    static Stream<Schema> schemas(@Nullable Content content) {
        return content == null
                ? Stream.empty()
                : values(content.getMediaTypes()).map(MediaType::getSchema).filter(Objects::nonNull);
    }

    static Stream<Schema> replies(Operation operation) {
        return values(operation.getResponses().getAPIResponses()).flatMap(reply -> schemas(reply.getContent()));
    }

    Schema named(String name) {
        return Objects.requireNonNull(document.getComponents().getSchemas().get(name), name);
    }

    Stream<Operation> operations() {
        return values(document.getPaths().getPathItems()).flatMap(path -> values(path.getOperations()));
    }

    Set<String> usedByRequests() {
        return reachedFrom(operations()
                .flatMap(operation -> Stream.concat(
                        Stream.ofNullable(operation.getRequestBody()).flatMap(body -> schemas(body.getContent())),
                        all(operation.getParameters())
                                .flatMap(parameter -> Stream.ofNullable(parameter.getSchema())))));
    }

    Set<String> usedByReplies() {
        return reachedFrom(operations().flatMap(SchemaGraph::replies));
    }

    private Set<String> reachedFrom(Stream<Schema> roots) {
        Set<String> reached = new HashSet<>();
        roots.forEach(root -> visit(root, reached));
        return reached;
    }

    private void visit(Schema schema, Set<String> reached) {
        if (schema.getRef() != null && reached.add(name(schema))) {
            visit(named(name(schema)), reached);
        }
        Stream.of(
                        values(schema.getProperties()),
                        Stream.ofNullable(schema.getItems()),
                        Stream.ofNullable(schema.getAdditionalPropertiesSchema()),
                        all(schema.getAllOf()),
                        all(schema.getAnyOf()),
                        all(schema.getOneOf()))
                .flatMap(parts -> parts)
                .forEach(part -> visit(part, reached));
    }

    private static <T> Stream<T> values(@Nullable Map<?, T> map) {
        return map == null ? Stream.empty() : map.values().stream();
    }

    private static <T> Stream<T> all(@Nullable Collection<T> items) {
        return items == null ? Stream.empty() : items.stream();
    }
}
