package dev.cairn.models.llm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Extracts the JSON from an LLM's reply, skipping reasoning, code fences and prose. It never returns a fragment of
 * broken JSON.
 */
public final class ReplyJsonExtractor {
    private static final ObjectMapper LENIENT = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final Pattern THOUGHT_START = Pattern.compile("\\s*<(think|thinking|reasoning)>");
    private static final Pattern THOUGHT_END = Pattern.compile("</(think|thinking|reasoning)>");
    private static final Pattern FENCE = Pattern.compile("^```\\w*|```$");
    /** Matches the start of an object with a quoted key, or of a list of objects, but not brackets in prose. */
    private static final Pattern OPENING = Pattern.compile("\\{\\s*[\"']|\\[\\s*\\{");

    private ReplyJsonExtractor() {}

    public static Optional<JsonNode> find(String reply) {
        return whole(reply).or(() -> {
            // Skip the model's reasoning by looking for its closing tag, such as </think>. The opening tag may be
            // missing, because some servers put it in the prompt.
            Matcher end = THOUGHT_END.matcher(reply);
            if (end.find()) {
                String answer = reply.substring(end.end());
                return whole(answer).or(() -> longest(answer));
            }
            return THOUGHT_START.matcher(reply).lookingAt() ? Optional.empty() : longest(reply);
        });
    }

    private static Optional<JsonNode> whole(String text) {
        try {
            return Optional.of(LENIENT.readTree(FENCE.matcher(text.strip()).replaceAll("")))
                    .filter(JsonNode::isContainerNode);
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    /**
     * Picks the longest JSON value, because a model may repeat the empty example from its instructions before it
     * answers.
     */
    private static Optional<JsonNode> longest(String text) {
        String longest = "";
        Matcher opening = OPENING.matcher(text);
        int from = 0;
        while (opening.find(from)) {
            from = closing(text, opening.start());
            if (from < 0) {
                return Optional.empty();
            }
            if (from - opening.start() > longest.length()) {
                longest = text.substring(opening.start(), from);
            }
        }
        return whole(longest);
    }

    /** The position after the bracket that closes the one at {@code start}, or -1. */
    private static int closing(String text, int start) {
        int depth = 0;
        boolean quoted = false;
        boolean escaped = false;
        for (int at = start; at < text.length(); at++) {
            char character = text.charAt(at);
            if (escaped || character == '\\') {
                escaped = !escaped;
            } else if (character == '"') {
                quoted = !quoted;
            } else if (!quoted && (character == '{' || character == '[')) {
                depth++;
            } else if (!quoted && (character == '}' || character == ']') && --depth == 0) {
                return at + 1;
            }
        }
        return -1;
    }
}
