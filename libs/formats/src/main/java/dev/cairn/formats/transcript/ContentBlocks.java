package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Extracts the text from a message's content, which hosts write as a string, a block or a list of blocks. */
final class ContentBlocks {
    private ContentBlocks() {}

    /** Returns the text of each text block. Reasoning, images and tool calls are skipped. */
    static List<String> texts(JsonNode content) {
        List<String> texts = new ArrayList<>();
        for (JsonNode block : content.isArray() ? content : List.of(content)) {
            if (block.isTextual()) {
                texts.add(block.asText());
            } else if (isText(block)) {
                texts.add(block.path("text").asText());
            } else if (block.path("refusal").isTextual()) {
                texts.add(block.path("refusal").asText());
            }
        }
        return texts;
    }

    static String text(JsonNode content) {
        return String.join("\n\n", texts(content));
    }

    /** Returns a tool's output as text, or as JSON if it has no text. */
    static String output(JsonNode content) {
        if (content.isObject() && !content.has("type") && !isText(content)) {
            JsonNode inner = JsonRecords.first(content, "output", "content", "error");
            return inner.isMissingNode() ? content.toString() : output(inner);
        }
        return content.isNumber() || content.isBoolean() ? content.asText() : String.join("\n", texts(content));
    }

    static boolean startsWithAny(String text, List<String> openings) {
        String start = text.stripLeading();
        for (String opening : openings) {
            if (start.startsWith(opening)) {
                return true;
            }
        }
        return false;
    }

    /** The text without its {@code <tag>…</tag>} spans. */
    static String without(String tag, String text) {
        String opening = "<" + tag + ">";
        String closing = "</" + tag + ">";
        StringBuilder rest = new StringBuilder();
        int copied = 0;
        for (int start = text.indexOf(opening); start >= 0; start = text.indexOf(opening, copied)) {
            int end = text.indexOf(closing, start);
            if (end < 0) {
                break;
            }
            // If a tag opens twice before it closes, the first is only a mention and is kept.
            rest.append(text, copied, text.lastIndexOf(opening, end));
            copied = end + closing.length();
        }
        return copied == 0 ? text : rest.append(text, copied, text.length()).toString();
    }

    private static boolean isText(JsonNode block) {
        String type = JsonRecords.type(block).toLowerCase(Locale.ROOT);
        return block.path("text").isTextual()
                && !block.path("thought").asBoolean()
                && (type.isEmpty() || type.equals("text") || type.equals("input_text") || type.equals("output_text"));
    }
}
