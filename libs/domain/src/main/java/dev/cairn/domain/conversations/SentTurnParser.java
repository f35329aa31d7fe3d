package dev.cairn.domain.conversations;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.formats.transcript.ChatMessage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses a turn's JSON, which is in Cairn's own format or is an LLM client library's {@link ChatMessage}. */
public final class SentTurnParser extends JsonDeserializer<SentTurn> {
    private static final List<Object> OWN = List.of("role", "content", "id", "name", "at");

    /** A message with one of these fields comes from an LLM client library, so its unknown fields are not an error. */
    private static final List<String> OF_LIBRARIES = List.of(
            "type",
            "parts",
            "tool_calls",
            "tool_call_id",
            "function_call",
            "refusal",
            "audio",
            "images",
            "thinking",
            "tool_name",
            "annotations",
            "reasoning",
            "reasoning_content",
            "cache_control",
            "providerOptions",
            "createdAt");

    private static final int ARGUMENT_CHARS = 2_000;

    @Override
    public SentTurn deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        JsonNode json = context.readTree(parser);
        if (!json.isContainerNode()) {
            return context.reportInputMismatch(SentTurn.class, "Not a message");
        }
        if (json.has("role") && OF_LIBRARIES.stream().noneMatch(json::has)) {
            requireOwnFields(json, parser, context);
        }
        ChatMessage message = ChatMessage.of(json);
        String id = clean(message.id());
        JsonNode time = message.time();
        String at = time.isMissingNode() ? null : clean(time.isValueNode() ? time.asText() : time.toString());
        return new SentTurn(
                clean(message.role()),
                clean(message.text()),
                id,
                clean(message.name()),
                at,
                toolTurns(message.results(), id == null ? null : id + "#", at),
                toolTurns(
                        message.calls().stream().map(SentTurnParser::noted).toList(),
                        id == null ? null : id + "#call",
                        at));
    }

    private static void requireOwnFields(JsonNode json, JsonParser parser, DeserializationContext context)
            throws IOException {
        for (Map.Entry<String, JsonNode> field : json.properties()) {
            if (!OWN.contains(field.getKey()) && context.isEnabled(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)) {
                throw UnrecognizedPropertyException.from(parser, SentTurn.class, field.getKey(), OWN);
            }
            if (OWN.contains(field.getKey())
                    && !field.getKey().equals("content")
                    && field.getValue().isContainerNode()) {
                context.reportPropertyInputMismatch(String.class, field.getKey(), "Not a string");
            }
        }
    }

    /**
     * Shortens a tool call to one line. The arguments of a call to Cairn's own tools are dropped, because they may hold
     * words that the user asked to forget. Other arguments are redacted before they are cut, since a secret that is cut
     * in two would not be recognised.
     */
    private static ChatMessage.ToolUse noted(ChatMessage.ToolUse call) {
        String arguments = ToolCallLabel.isCairnTool(call.tool())
                ? ""
                : Sentences.head(new Redactor(false).redact(call.text()).text(), ARGUMENT_CHARS);
        return new ChatMessage.ToolUse(
                call.tool(),
                ToolCallLabel.USED.line((Objects.toString(call.tool(), "a tool") + " " + arguments).strip()));
    }

    private static List<SentTurn> toolTurns(
            List<ChatMessage.ToolUse> uses, @Nullable String idPrefix, @Nullable String at) {
        return IntStream.range(0, uses.size())
                .mapToObj(index -> new SentTurn(
                        "tool",
                        clean(uses.get(index).text()),
                        idPrefix == null ? null : idPrefix + (index + 1),
                        clean(uses.get(index).tool()),
                        at))
                .toList();
    }

    private static @Nullable String clean(@Nullable String text) {
        return text == null ? null : CleanText.of(text);
    }
}
