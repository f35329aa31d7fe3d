package dev.cairn.cli.ingest;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.Reader;

/** The formats that are one JSON value. */
enum JsonConversation implements ConversationReader {
    REQUEST_BODY("{", "a JSON object with \"turns\""),
    TURN_LIST("[", "a JSON list of {role, content}");

    private final String firstCharacter;
    private final String format;

    JsonConversation(String firstCharacter, String format) {
        this.firstCharacter = firstCharacter;
        this.format = format;
    }

    @Override
    public String format() {
        return format;
    }

    @Override
    public boolean recognises(String opening) {
        return opening.startsWith(firstCharacter);
    }

    @Override
    public ObjectNode read(Reader text) throws IOException {
        JsonNode value = parse(text);
        ObjectNode body = value instanceof ObjectNode object
                ? object
                : Json.MAPPER.createObjectNode().set("turns", value);
        if (!body.path("turns").isArray()) {
            throw new IOException("it has no \"turns\" list.");
        }
        return body;
    }

    private static JsonNode parse(Reader text) throws IOException {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
            throw new IOException("it is not one valid JSON value" + place + ".", e);
        }
    }
}
