package dev.cairn.cli.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LightJsonTest {
    @Test
    void agreesWithJacksonOnEveryCharacter() {
        StringBuilder text = new StringBuilder("😀");
        IntStream.range(0, Character.MIN_SURROGATE).forEach(text::appendCodePoint);
        String all = text.toString();

        assertThat(LightJson.read(Json.write(Map.of("text", all))).text("text")).isEqualTo(all);
        assertThat(Json.read(new LightJson().with("text", all).toString(), JsonNode.class)
                        .path("text")
                        .asText())
                .isEqualTo(all);
    }

    @Test
    void readsPartsAndPassesOverWhatItDoesNotNeed() {
        String json = "\uFEFF" + """
                { "n": -1.5e3, "x": [[], {}, null], "log": null, "on": true,
                  "prompt": [{"type": "image"}, {"text": "caf\\u00e9"}, "two"] }
                """.replace("\n", "\r\n");

        assertThat(List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)).allSatisfy(charset -> {
            LightJson read = LightJson.read(json.getBytes(charset));
            assertThat(read.texts("prompt")).containsExactly("café", "two");
            assertThat(read.text("log")).isNull();
            assertThat(read.isTrue("on")).isTrue();
        });
    }

    @Test
    void refusesAnythingButOneWholeObject() {
        assertThat(List.of(
                        "",
                        "[]",
                        "{",
                        "{\"a\":}",
                        "{\"a\":\"b",
                        "{\"a\":\"\\x0000\"}",
                        "{} {}",
                        "{\"a\":" + "[".repeat(99_999)))
                .allSatisfy(bad -> assertThatThrownBy(() -> LightJson.read(bad)).isInstanceOf(CairnException.class));
    }
}
