package dev.cairn.cli.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start and end of a value in a JSON text.
 *
 * @param name its property's name, or its index in an array
 * @param start the offset of the property's name, or of the value if it is in an array
 */
record JsonSpan(String name, int start, int valueStart, int end, List<JsonSpan> members) {
    private static final JsonMapper LENIENT = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    static JsonNode tree(String text) {
        try {
            return LENIENT.readTree(text);
        } catch (JsonProcessingException e) {
            throw ConfigFile.malformed("JSON", e);
        }
    }

    /** Finds the positions of all values in a text that {@link #tree} has accepted. */
    static JsonSpan outline(String text) {
        try (JsonParser parser = LENIENT.createParser(text.toCharArray())) {
            parser.nextToken();
            return read(parser, "", offset(parser));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Finds the value at a pointer. If a name occurs twice the later one is used, as the hosts do. */
    @Nullable
    JsonSpan find(JsonPointer place) {
        if (place.matches()) {
            return this;
        }
        return members.stream()
                .filter(member -> member.name.equals(place.getMatchingProperty()))
                .reduce((earlier, later) -> later)
                .map(member -> member.find(place.tail()))
                .orElse(null);
    }

    private static JsonSpan read(JsonParser parser, String name, int start) throws IOException {
        int valueStart = offset(parser);
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            parser.finishToken();
            return new JsonSpan(
                    name, start, valueStart, (int) parser.currentLocation().getCharOffset(), List.of());
        }
        if (token.isScalarValue()) {
            return new JsonSpan(name, start, valueStart, valueStart + parser.getTextLength(), List.of());
        }
        List<JsonSpan> members = new ArrayList<>();
        while (!parser.nextToken().isStructEnd()) {
            int memberStart = offset(parser);
            String memberName = String.valueOf(members.size());
            if (parser.currentToken() == JsonToken.FIELD_NAME) {
                memberName = parser.currentName();
                parser.nextToken();
            }
            members.add(read(parser, memberName, memberStart));
        }
        return new JsonSpan(name, start, valueStart, offset(parser) + 1, members);
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
