package dev.cairn.cli.review;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** Formats review items for the terminal. */
final class ReviewItemFormatter {
    private ReviewItemFormatter() {}

    static String of(JsonNode items) {
        List<String> lines = new ArrayList<>();
        for (JsonNode item : items) {
            lines.add("%s  %s  %s: %s"
                    .formatted(
                            item.path("id").asText(),
                            item.path("scope").asText(),
                            item.path("code").asText(),
                            item.path("reason").asText()));
            lines.add("    text     " + item.path("content").asText());
            for (JsonNode evidence : item.path("evidence")) {
                lines.add("    quote    \"%s\" (%s, line %s of %s)"
                        .formatted(
                                evidence.path("quote").asText(),
                                evidence.path("role").asText(),
                                evidence.path("line").asText(),
                                evidence.path("session_id").asText()));
            }
            if (item.has("related")) {
                lines.add("    against  " + item.path("related").path("content").asText());
            }
        }
        return String.join("\n", lines);
    }
}
