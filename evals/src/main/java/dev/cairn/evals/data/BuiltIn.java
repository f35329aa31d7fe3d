package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.BundledFiles;

/** The sets that ship inside the jar. */
final class BuiltIn {
    private BuiltIn() {}

    static JsonNode read(String file) {
        return Json.read(BundledFiles.text(BuiltIn.class, "/sets/" + file), JsonNode.class);
    }
}
