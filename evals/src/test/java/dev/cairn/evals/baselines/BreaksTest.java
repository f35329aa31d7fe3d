package dev.cairn.evals.baselines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class BreaksTest {
    private static final String RELEASED = """
            {"description": "old", "required": ["query"], "parameters": [{"name": "k"}],
             "properties": {"query": {"type": "string"}, "tags": {"type": "array"}, "kind": {"enum": ["a", "b"]}}}
            """;

    @Test
    void newWordsAndOptionalAdditionsBreakNothing() {
        assertThat(breaks("old", "new")).isEmpty();
        assertThat(breaks("[\"query\"]", "[]")).isEmpty();
        assertThat(breaks("\"b\"]}", "\"c\", \"b\"]}, \"more\": {}")).isEmpty();
    }

    @Test
    void removingRetypingAndRequiringAreBreaks() {
        assertThat(breaks("\"tags\"", "\"labels\"")).containsExactly("/properties/tags is gone");
        assertThat(breaks(", \"b\"", "")).containsExactly("/properties/kind/enum/b is gone");
        assertThat(breaks("string", "integer"))
                .containsExactly("/properties/query/type was \"string\" and is \"integer\"");
        assertThat(breaks("[\"query\"]", "[\"query\", \"kind\"]")).containsExactly(" now requires \"kind\"");
        assertThat(breaks("\"k\"}", "\"k\", \"required\": true}")).containsExactly(" now requires \"k\"");
    }

    private static List<String> breaks(String before, String after) {
        return Breaks.between(
                Json.read(RELEASED, JsonNode.class), Json.read(RELEASED.replace(before, after), JsonNode.class));
    }

    @Test
    void aSchemaMayBeRenamedButKeepsItsFields() {
        String document = """
                {"paths": {"/a": {"schema": {"$ref": "#/components/schemas/%1$s"}}},
                 "components": {"schemas": {"%1$s": {"properties": {
                   "%2$s": {"type": "string"}, "parent": {"$ref": "#/components/schemas/%1$s"}}}}}}
                """;
        JsonNode released = Json.read(document.formatted("Old", "id"), JsonNode.class);

        assertThat(Breaks.between(released, Json.read(document.formatted("New", "id"), JsonNode.class)))
                .isEmpty();
        assertThat(Breaks.between(released, Json.read(document.formatted("New", "key"), JsonNode.class)))
                .containsExactly("/paths//a/schema/properties/id is gone");
    }
}
