package dev.cairn.domain.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import org.junit.jupiter.api.Test;

class AcceptedErasureTest {
    @Test
    void aStoredErasureIsReadAndWrittenWithItsReleasedFieldNames() {
        String stored = """
                {"reach": {"user_id": 1, "spaces": [2], "administered": [], "scopes": [], "publications": true, "own_only": []},
                 "target": {"phrases": ["cobalt"], "quotes": [], "memories": [], "sessions": []},
                 "dry_run": false, "by_person": true, "ask_if_wide": false, "everything": false, "readable": {"2": "personal"},
                 "done": {"rounds": 1, "after_turn": 0, "memories": [], "named": ["a"], "echoes": ["b"], "counts": {},
                          "candidates": []}}""";

        AcceptedErasure erasure = Json.read(stored, AcceptedErasure.class);

        assertThat(erasure.allowed().spaces()).containsExactly(2L);
        assertThat(Json.read(Json.write(erasure), JsonNode.class)).isEqualTo(Json.read(stored, JsonNode.class));
    }
}
