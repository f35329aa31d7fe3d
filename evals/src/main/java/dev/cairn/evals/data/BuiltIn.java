package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The sets that ship inside the jar. */
final class BuiltIn {
    private BuiltIn() {}

    static JsonNode read(String file) {
        try (InputStream bytes = BuiltIn.class.getResourceAsStream("/sets/" + file)) {
            return Json.MAPPER.readTree(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
