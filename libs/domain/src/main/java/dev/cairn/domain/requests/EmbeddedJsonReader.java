package dev.cairn.domain.requests;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.core.error.CairnException;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Reads arguments that hosts send either as JSON or as a string that holds JSON. */
@Singleton
public class EmbeddedJsonReader {
    private final ObjectMapper mapper;

    EmbeddedJsonReader(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    /** Whether an argument has a value. Some hosts send null or "" for an argument that the model left out. */
    public static boolean isGiven(@Nullable JsonNode value) {
        return value != null
                && !value.isNull()
                && !(value.isTextual() && value.asText().isBlank());
    }

    /** Reads an argument that may be JSON itself or a string that holds JSON. */
    public <T> T embedded(String name, JsonNode value, Class<T> type) {
        try {
            JsonNode json = value.isTextual() ? mapper.readTree(value.asText()) : value;
            T read = mapper.treeToValue(json, type);
            if (read != null) {
                return read;
            }
        } catch (JsonProcessingException e) {
            // The error below is thrown instead, because the parser's own message would quote the content.
        }
        throw CairnException.invalid(
                "invalid_arguments", name + " is not JSON of the shape that its description gives.");
    }
}
