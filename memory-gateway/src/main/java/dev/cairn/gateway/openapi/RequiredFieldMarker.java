package dev.cairn.gateway.openapi;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.cairn.core.json.Json;
import io.smallrye.mutiny.Uni;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Marks the fields of a reply's OpenAPI schema: as required if they are always sent, and as nullable if they may be
 * sent as null. The OpenAPI scanner does not read JSpecify's {@link Nullable}, so this class walks a reply's Java type
 * and its schema side by side.
 */
final class RequiredFieldMarker {
    /** These fields are never required, because the stored reply to a retried write leaves them out. */
    private static final Set<String> SHOWN_ONCE = Set.of("token", "secret", "login", "login_code", "link", "quote");

    private final SchemaGraph graph;
    private final Set<String> requests;
    private final Set<String> seen = new HashSet<>();

    RequiredFieldMarker(SchemaGraph graph) {
        this.graph = graph;
        this.requests = graph.usedByRequests();
    }

    void mark(JavaType type, @Nullable Schema schema) {
        if (schema == null) {
            return;
        }
        if (type.hasRawClass(Uni.class)) {
            mark(type.containedType(0), schema);
        } else if (type.isContainerType()) {
            mark(
                    type.getContentType(),
                    type.isMapLikeType() ? schema.getAdditionalPropertiesSchema() : schema.getItems());
        } else if (type.isRecordType() && schema.getRef() != null) {
            String name = SchemaGraph.name(schema);
            if (graph.named(name).getProperties() != null && seen.add(name)) {
                // If requests use this schema too, mark nothing as required, since a request may leave out fields that
                // a reply always has.
                markRecord(type, graph.named(name), !requests.contains(name));
            }
        }
    }

    private void markRecord(JavaType type, Schema schema, boolean mayRequire) {
        BeanDescription description = Json.MAPPER.getSerializationConfig().introspect(type);
        JsonInclude.Value ofRecord =
                description.findPropertyInclusion(JsonInclude.Value.construct(Include.NON_NULL, null));
        for (BeanPropertyDefinition field : description.findProperties()) {
            if (!field.hasGetter()) {
                continue;
            }
            Method accessor = field.getGetter().getAnnotated();
            boolean nullable = accessor.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
            Include inclusion = ofRecord.withOverrides(field.findInclusion()).getValueInclusion();
            Schema property = schema.getProperties().get(field.getName());
            if (accessor.isAnnotationPresent(JsonUnwrapped.class)) {
                markRecord(field.getGetter().getType(), schema, mayRequire && !nullable);
            } else if (property != null) {
                if (accessor.isAnnotationPresent(JsonRawValue.class)) {
                    property.setType(List.of(Schema.SchemaType.OBJECT));
                }
                mark(field.getGetter().getType(), property);
                boolean present = inclusion == Include.ALWAYS || (inclusion == Include.NON_NULL && !nullable);
                if (present && nullable) {
                    schema.addProperty(field.getName(), SchemaGraph.orNull(property));
                } else if (present && mayRequire && !SHOWN_ONCE.contains(field.getName())) {
                    schema.addRequired(field.getName());
                }
            }
        }
    }
}
