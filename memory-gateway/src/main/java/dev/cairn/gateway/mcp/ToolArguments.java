package dev.cairn.gateway.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.EmbeddedJsonReader;
import dev.cairn.service.UnknownFieldErrors;
import jakarta.inject.Singleton;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Validator;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a tool's JSON schema, and parses its arguments. Each property has one plain type, because some hosts accept no
 * other.
 */
@Singleton
public class ToolArguments {
    static final String REQUEST_ID = "request_id";

    /**
     * Argument names that are refused if the tool does not declare them, because ignoring one would make a read or
     * write cover more than the caller meant. Other unknown arguments are ignored, since MCP clients add their own.
     */
    private static final List<String> NEVER_IGNORED =
            List.of("user_id", "userId", "agent_id", "agentId", "filter", "filters");

    private static final Map<Type, String> JSON_TYPES =
            Map.of(Integer.class, "integer", Long.class, "integer", Double.class, "number", Boolean.class, "boolean");

    private final ObjectMapper mapper;
    private final Validator validator;

    ToolArguments(ObjectMapper mapper, Validator validator) {
        this.validator = validator;
        this.mapper = mapper;
    }

    ObjectNode schema(Tool<?> tool) {
        ObjectNode schema = schema(tool.arguments());
        if (tool.access() != Tool.Access.READS) {
            schema.withObjectProperty("properties")
                    .putObject(REQUEST_ID)
                    .put("type", "string")
                    .put("description", "Makes a retry safe: the same id has no second effect.");
        }
        return schema;
    }

    /** Parses and validates the arguments. {@code impliedScope} is used if they name no scope. */
    <A extends Record> A read(Tool<A> tool, JsonNode arguments, @Nullable String impliedScope) {
        List<String> known = Stream.of(tool.arguments().getRecordComponents())
                .map(ToolArguments::name)
                .toList();
        for (String name : NEVER_IGNORED) {
            if (!known.contains(name) && EmbeddedJsonReader.isGiven(arguments.get(name))) {
                throw UnknownFieldErrors.ofTool(name, known);
            }
        }
        if (impliedScope != null && known.contains("scope") && !arguments.hasNonNull("scope")) {
            ((ObjectNode) arguments).put("scope", impliedScope);
        }
        for (RecordComponent parameter : tool.arguments().getRecordComponents()) {
            if (!isRequired(parameter) && !EmbeddedJsonReader.isGiven(arguments.get(name(parameter)))) {
                ((ObjectNode) arguments).remove(name(parameter));
            }
            if (isRequired(parameter) && !arguments.hasNonNull(name(parameter))) {
                throw CairnException.invalid(
                        "invalid_arguments", name(parameter) + " is required. " + description(parameter));
            }
        }
        try {
            A read = mapper.reader()
                    .with(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
                    .treeToValue(arguments, tool.arguments());
            Set<ConstraintViolation<A>> violations = validator.validate(read);
            if (!violations.isEmpty()) {
                throw new ConstraintViolationException(violations);
            }
            return read;
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode schema(Type type) {
        ObjectNode schema = mapper.createObjectNode();
        if (type instanceof ParameterizedType generic) {
            Type[] of = generic.getActualTypeArguments();
            return generic.getRawType() == List.class
                    ? schema.put("type", "array").set("items", schema(of[0]))
                    : schema.put("type", "object");
        }
        if (type instanceof Class<?> record && record.isRecord()) {
            ObjectNode properties = schema.put("type", "object").putObject("properties");
            for (RecordComponent parameter : record.getRecordComponents()) {
                properties.set(
                        name(parameter), schema(parameter.getGenericType()).put("description", description(parameter)));
                if (isRequired(parameter)) {
                    schema.withArrayProperty("required").add(name(parameter));
                }
            }
            return schema;
        }
        return schema.put("type", JSON_TYPES.getOrDefault(type, "string"));
    }

    private static String name(RecordComponent parameter) {
        JsonProperty named = parameter.getAccessor().getAnnotation(JsonProperty.class);
        return named != null
                ? named.value()
                : new PropertyNamingStrategies.SnakeCaseStrategy().translate(parameter.getName());
    }

    private static String description(RecordComponent parameter) {
        return parameter.getAnnotation(Arg.class).value();
    }

    private static boolean isRequired(RecordComponent parameter) {
        return !parameter.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }
}
