package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Role;
import dev.cairn.formats.transcript.LogMetadata.Envelope;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parses {@code {role, content}} objects: in an array, one on each line, or under {@code turns} or {@code messages}.
 */
final class PlainJsonParser implements LogParser {
    private int number;

    static boolean recognises(JsonNode record) {
        return isMessage(record)
                || record.path("turns").isArray()
                || record.path("messages").path(0).has("role")
                || isMessage(record.path("messages").path(0));
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) throws IOException {
        JsonNode turns = JsonRecords.first(record, "turns", "messages");
        if (!turns.isArray()) {
            turn(record, collector);
            return;
        }
        if (number > 0) {
            throw new IOException("it holds more than one conversation. Give each a file of its own.");
        }
        collector.envelope(
                JsonRecords.text(record, "session_id"),
                new Envelope(
                        JsonRecords.text(record, "space"),
                        JsonRecords.text(record, "scope"),
                        JsonRecords.text(record, "source"),
                        JsonRecords.text(record, "occurred_at")));
        for (JsonNode turn : turns) {
            turn(turn, collector);
        }
    }

    private void turn(JsonNode turn, TurnCollector collector) throws IOException {
        number++;
        ChatMessage message = ChatMessage.of(turn);
        String speaker = Objects.toString(message.role(), "");
        if (RoleNames.isSystem(speaker)) {
            return;
        }
        Role role = RoleNames.role(speaker);
        if (role == null) {
            throw new IOException("turn " + number + " needs a role: user, assistant, tool or system.");
        }
        if (message.text() == null && !turn.has("content") && !turn.has("tool_calls")) {
            throw new IOException("turn " + number + " has no content.");
        }
        String id = message.id();
        Instant at = time(message.time());
        int results = 0;
        for (ChatMessage.ToolUse result : message.results()) {
            results++;
            collector.addPlainTurn(
                    new LogTurn(id == null ? null : id + "#" + results, Role.TOOL, result.tool(), at, result.text()));
        }
        collector.addPlainTurn(new LogTurn(id, role, message.name(), at, Objects.toString(message.text(), "")));
    }

    /** Whether the record is a chat message. LangChain's messages have a type instead of a role. */
    private static boolean isMessage(JsonNode record) {
        return (record.has("role") && record.has("content"))
                || (record.has("lc") && record.has("kwargs"))
                || (record.has("type")
                        && (record.has("additional_kwargs")
                                || record.path("data").has("additional_kwargs")));
    }

    private @Nullable Instant time(JsonNode value) throws IOException {
        Instant at = LogTimes.of(value);
        if (at == null && !value.asText("").isBlank()) {
            throw new IOException(
                    "the time of turn " + number + " is not ISO 8601. Write it like 2026-03-01T09:30:00Z.");
        }
        return at;
    }
}
