package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Parses Kimi Code's log, {@code <home>/sessions/<workspace>/<session id>/agents/<agent>/wire.jsonl}. */
final class KimiCodeParser implements LogParser {
    private static final String MAIN_AGENT = "main";

    /** The log's path has this many segments below Kimi Code's home. */
    private static final int DEPTH = 6;

    private boolean prompted;

    /**
     * Whether the record is from Kimi Code's log. A "metadata" record must have {@code created_at}, because another
     * program, kimi-cli, starts its logs with a similar record.
     */
    static boolean recognises(JsonNode record) {
        String type = JsonRecords.type(record);
        return type.startsWith("context.append_")
                || type.equals("turn.prompt")
                || type.equals("config.update")
                || (type.equals("metadata") && record.has("protocol_version") && record.has("created_at"));
    }

    @Override
    public void locate(Path file, TurnCollector collector) {
        int names = file.getNameCount();
        if (names < 4 || !file.getName(names - 3).toString().equals("agents")) {
            return;
        }
        String session = file.getName(names - 4).toString();
        collector.sessionId(session);
        collector.subAgent(!file.getName(names - 2).toString().equals(MAIN_AGENT));
        if (names >= DEPTH) {
            collector.directory(workDir(
                    file.resolve("../".repeat(DEPTH) + "session_index.jsonl").normalize(), session));
        }
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        if (!record.path("agentId").asText(MAIN_AGENT).equals(MAIN_AGENT)) {
            return;
        }
        collector.time(JsonRecords.first(record, "time", "created_at"));
        switch (JsonRecords.type(record)) {
            case "metadata" -> nameByStart(record, collector);
            case "config.update" -> collector.directory(JsonRecords.text(record, "cwd"));
            case "profile.bind" -> collector.directory(JsonRecords.text(record.path("environmentDisclosure"), "cwd"));
            case "context.append_message" -> message(record.path("message"), collector);
            case "context.append_loop_event" -> event(record.path("event"), collector);
            case "context.undo" -> collector.undo(record.path("count").asInt(1));
            default -> {}
        }
    }

    /**
     * Makes a session id from the start time, which is used if the path gave none. That happens when the log was copied
     * out of its folder, and its file name does not help, since every log is called wire.jsonl.
     */
    private static void nameByStart(JsonNode header, TurnCollector collector) {
        String created = JsonRecords.text(header, "created_at");
        collector.sessionId(created == null ? null : "kimi-" + created);
    }

    private void message(JsonNode message, TurnCollector collector) {
        JsonNode origin = message.path("origin");
        String role = message.path("role").asText();
        if (role.equals("assistant") && origin.isMissingNode()) {
            collector.assistant(null, ContentBlocks.text(message.path("content")));
        } else if (role.equals("user") && origin.path("kind").asText("user").equals("user")) {
            prompted = true;
            collector.user(null, ContentBlocks.without("system-reminder", ContentBlocks.text(message.path("content"))));
        } else if (!prompted && origin.path("name").asText().equals("subagent")) {
            collector.subAgent(true);
        }
    }

    private static void event(JsonNode event, TurnCollector collector) {
        String callId = JsonRecords.text(event, "toolCallId");
        switch (JsonRecords.type(event)) {
            case "content.part" ->
                collector.assistantPiece(
                        null,
                        event.path("turnId").asText() + "/" + event.path("step").asText(),
                        ContentBlocks.text(event.path("part")));
            case "tool.call" -> collector.call(callId, JsonRecords.text(event, "name"), event.path("args"));
            case "tool.result" ->
                collector.result(
                        null,
                        callId,
                        ContentBlocks.output(event.path("result").path("output")),
                        event.path("result").path("isError").asBoolean());
            default -> {}
        }
    }

    private static @Nullable String workDir(Path index, String session) {
        String directory = null;
        try (LineScanner lines = new LineScanner(LogSource.of(index).open())) {
            while (lines.next()) {
                JsonNode entry = lines.record();
                if (entry != null && session.equals(JsonRecords.text(entry, "sessionId")) && entry.has("workDir")) {
                    directory = JsonRecords.text(entry, "workDir");
                }
            }
        } catch (IOException e) {
            // An unreadable index is not an error, because the log's own records may still name the directory.
            return null;
        }
        return directory;
    }
}
