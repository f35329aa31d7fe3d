package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses an opencode session as {@code opencode export} prints it: {@code {info, messages: [{info, parts}]}}. Rows of
 * its database are passed in the same shape, with one message in each record.
 */
final class OpencodeParser implements LogParser {
    /** Matches the notice that opencode puts before an output that it truncated. */
    private static final Pattern TRUNCATED =
            Pattern.compile("\\A\\.\\.\\.output truncated\\.\\.\\.\\s+Full output saved to: .*+\\n");

    static boolean recognises(JsonNode record) {
        return record.path("info").isObject()
                && (record.path("messages").isArray() || record.path("parts").isArray());
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        JsonNode info = record.path("info");
        if (record.has("parts")) {
            message(info, record.path("parts"), collector);
            return;
        }
        collector.sessionId(JsonRecords.text(info, "id"));
        collector.directory(JsonRecords.text(info, "directory"));
        collector.subAgent(JsonRecords.text(info, "parentID") != null);
        for (JsonNode message : record.path("messages")) {
            message(message.path("info"), message.path("parts"), collector);
        }
    }

    private static void message(JsonNode info, JsonNode parts, TurnCollector collector) {
        String id = JsonRecords.text(info, "id");
        collector.time(info.path("time").path("created"));
        String role = info.path("role").asText();
        if (role.equals("user")) {
            StringJoiner typed = new StringJoiner("\n\n");
            for (JsonNode part : parts) {
                if (isVisibleText(part)) {
                    typed.add(part.path("text").asText(""));
                }
            }
            collector.user(id, typed.toString());
        } else if (role.equals("assistant") && !info.path("summary").asBoolean()) {
            reply(id, parts, collector);
        }
    }

    /**
     * Adds each finished part of a reply as a separate turn. Unfinished parts are skipped, because opencode keeps
     * updating their database rows while it writes the reply.
     */
    private static void reply(@Nullable String messageId, JsonNode parts, TurnCollector collector) {
        int number = 0;
        for (JsonNode part : parts) {
            number++;
            String id = messageId == null ? null : messageId + "#" + number;
            JsonNode state = part.path("state");
            JsonNode output = JsonRecords.first(state, "output", "error", "content");
            String status = state.path("status").asText("completed");
            if (isVisibleText(part)
                    && (part.path("time").has("end") || !part.path("time").has("start"))) {
                collector.assistant(id, part.path("text").asText(""));
            } else if (JsonRecords.type(part).equals("tool")
                    && (status.equals("completed") || status.equals("error"))) {
                String tool = JsonRecords.first(part, "tool", "name").asText();

                collector.callWithResult(
                        id,
                        tool,
                        state.path("input"),
                        TRUNCATED
                                .matcher(ContentBlocks.output(output.has("message") ? output.get("message") : output))
                                .replaceFirst(""),
                        status.equals("error")
                                || state.path("metadata").path("exit").asInt() != 0);
            }
        }
    }

    private static boolean isVisibleText(JsonNode part) {
        return JsonRecords.type(part).equals("text")
                && !part.path("synthetic").asBoolean()
                && !part.path("ignored").asBoolean();
    }
}
