package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Role;
import dev.cairn.formats.transcript.LogFacts.Envelope;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@code {role, content}} objects: in a list, one to a line, or under {@code turns} or {@code messages}. */
final class PlainJsonParser implements LogParser {
    private int number;

    static boolean recognises(JsonNode record) {
        return (record.has("role") && record.has("content"))
                || record.path("turns").isArray()
                || record.path("messages").path(0).has("role");
    }

    @Override
    public void read(JsonNode record, TurnCollector found) throws IOException {
        JsonNode turns = JsonRecords.first(record, "turns", "messages");
        if (!turns.isArray()) {
            turn(record, found);
            return;
        }
        if (number > 0) {
            throw new IOException("it holds more than one conversation. Give each a file of its own.");
        }
        found.envelope(
                JsonRecords.text(record, "session_id"),
                new Envelope(
                        JsonRecords.text(record, "space"),
                        JsonRecords.text(record, "scope"),
                        JsonRecords.text(record, "source"),
                        JsonRecords.text(record, "occurred_at")));
        for (JsonNode turn : turns) {
            turn(turn, found);
        }
    }

    private void turn(JsonNode turn, TurnCollector found) throws IOException {
        number++;
        String speaker = turn.path("role").asText("");
        if (RoleNames.isSystem(speaker)) {
            return;
        }
        Role role = RoleNames.role(speaker);
        if (role == null) {
            throw new IOException("turn " + number + " needs a role: user, assistant, tool or system.");
        }
        if (!turn.has("content") && !turn.has("tool_calls")) {
            throw new IOException("turn " + number + " has no content.");
        }
        String id = JsonRecords.text(turn, "id");
        Instant at = time(JsonRecords.first(turn, "at", "timestamp", "time", "created_at"));
        JsonNode content = turn.path("content");
        int results = 0;
        for (JsonNode block : content) {
            if (JsonRecords.type(block).equals("tool_result")) {
                results++;
                found.given(new LogTurn(
                        id == null ? null : id + "#" + results,
                        Role.TOOL,
                        null,
                        at,
                        ContentBlocks.output(block.path("content"))));
            }
        }
        String text =
                role == Role.TOOL || !content.isArray() ? ContentBlocks.output(content) : ContentBlocks.text(content);
        found.given(new LogTurn(id, role, JsonRecords.text(turn, "name"), at, text));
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
