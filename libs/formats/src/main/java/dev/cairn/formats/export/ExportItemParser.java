package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Times;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads untrusted JSON into a record and checks its required fields. An error names the field, but never quotes its
 * value.
 */
public final class ExportItemParser {
    private static final ObjectMapper MAPPER = mapper();

    private ExportItemParser() {}

    public static <T extends Record> T read(JsonNode json, Class<T> type) {
        return whole(bind(json, type));
    }

    public static ExportItem item(JsonNode json) {
        return whole(bind(json, ExportItem.class));
    }

    private static <T> T bind(JsonNode json, Class<T> type) {
        if (!json.isObject()) {
            throw CairnException.invalid("invalid_item", "An item must be a JSON object.");
        }
        try {
            return MAPPER.treeToValue(json, type);
        } catch (InvalidTypeIdException e) {
            throw CairnException.invalid("unknown_type", "Its type is missing, or is nothing that an import carries.");
        } catch (JsonProcessingException | IllegalArgumentException e) {
            // Jackson's own message is not used, because it quotes the value.
            String field = e instanceof JsonMappingException mapping ? path(mapping) : "A field";
            throw e.getCause() instanceof CairnException known
                    ? CairnException.invalid(known.code(), field + ": " + known.detail())
                    : CairnException.invalid(
                            "invalid_field", field + " has the wrong type, or a value that it cannot take.");
        }
    }

    /** Formats the path of the failed field. Map keys are left out, because they are user content. */
    private static String path(JsonMappingException failure) {
        String path = failure.getPath().stream()
                .filter(step -> !(step.getFrom() instanceof Map))
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining());
        return path.startsWith(".") ? path.substring(1) : "A field";
    }

    private static <T> T whole(T value) {
        requireWhole("", value);
        return value;
    }

    /** Requires every field that is not {@code @Nullable}. Jackson itself passes null for a missing field. */
    private static void requireWhole(String path, @Nullable Object value) {
        if (value == null || (value instanceof JsonNode json && json.isNull())) {
            throw CairnException.invalid("missing_field", path + " is required.");
        }
        if (value instanceof List<?> list) {
            list.forEach(entry -> requireWhole("Each entry of " + path, entry));
        } else if (value instanceof Map<?, ?> map) {
            map.values().forEach(entry -> requireWhole("Each value of " + path, entry));
        } else if (value instanceof Record) {
            for (RecordComponent field : value.getClass().getRecordComponents()) {
                Object held = valueOf(field, value);
                boolean optional = field.getAnnotatedType().isAnnotationPresent(Nullable.class);
                if (!optional || (held != null && !(held instanceof JsonNode))) {
                    requireWhole(field.getName().replaceAll("\\p{Upper}", "_$0").toLowerCase(Locale.ROOT), held);
                }
            }
        }
    }

    private static @Nullable Object valueOf(RecordComponent field, Object record) {
        try {
            return field.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Items are public records", e);
        }
    }

    private static ObjectMapper mapper() {
        ObjectMapper mapper = Json.configure(JsonMapper.builder()
                        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                        .build())
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .registerModule(new SimpleModule().addDeserializer(Instant.class, new TimeReader()));
        mapper.configOverride(List.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
        mapper.configOverride(Map.class).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
        return mapper;
    }

    private static final class TimeReader extends JsonDeserializer<Instant> {
        @Override
        public @Nullable Instant deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return Times.parse("it", parser.getText());
        }
    }
}
