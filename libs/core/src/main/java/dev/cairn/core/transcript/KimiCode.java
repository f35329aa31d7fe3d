package dev.cairn.core.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Kimi Code's {@code <home>/sessions/<workspace>/<session id>/agents/<agent>/wire.jsonl}. */
final class KimiCode implements Format {
    private static final String MAIN_AGENT = "main";

    /** How many names of the path follow the home. */
    private static final int DEPTH = 6;

    private boolean prompted;

    /** The header is left out, because kimi-cli, whose records are different, begins with the same one. */
    static boolean recognises(JsonNode record) {
        String type = Records.type(record);
        return type.startsWith("context.append_")
                || type.equals("turn.prompt")
                || type.equals("config.update")
                || (type.equals("metadata") && record.has("protocol_version") && record.has("created_at"));
    }

    @Override
    public void locate(Path file, Findings found) {
        int names = file.getNameCount();
        if (names < 4 || !file.getName(names - 3).toString().equals("agents")) {
            return;
        }
        String session = file.getName(names - 4).toString();
        found.sessionId(session);
        found.subAgent(!file.getName(names - 2).toString().equals(MAIN_AGENT));
        if (names >= DEPTH) {
            found.directory(workDir(
                    file.resolve("../".repeat(DEPTH) + "session_index.jsonl").normalize(), session));
        }
    }

    @Override
    public void read(JsonNode record, Findings found) {
        if (!record.path("agentId").asText(MAIN_AGENT).equals(MAIN_AGENT)) {
            return;
        }
        found.time(Records.first(record, "time", "created_at"));
        switch (Records.type(record)) {
            case "metadata" -> nameByStart(record, found);
            case "config.update" -> found.directory(Records.text(record, "cwd"));
            case "profile.bind" -> found.directory(Records.text(record.path("environmentDisclosure"), "cwd"));
            case "context.append_message" -> message(record.path("message"), found);
            case "context.append_loop_event" -> event(record.path("event"), found);
            case "context.undo" -> found.undo(record.path("count").asInt(1));
            default -> {}
        }
    }

    /** Every log has the same file name, so one that was copied out of its folder is known by when it began. */
    private static void nameByStart(JsonNode header, Findings found) {
        String created = Records.text(header, "created_at");
        found.sessionId(created == null ? null : "kimi-" + created);
    }

    private void message(JsonNode message, Findings found) {
        JsonNode origin = message.path("origin");
        String role = message.path("role").asText();
        if (role.equals("assistant") && origin.isMissingNode()) {
            found.assistant(null, Blocks.text(message.path("content")));
        } else if (role.equals("user") && origin.path("kind").asText("user").equals("user")) {
            prompted = true;
            found.user(null, Blocks.without("system-reminder", Blocks.text(message.path("content"))));
        } else if (!prompted && origin.path("name").asText().equals("subagent")) {
            found.subAgent(true);
        }
    }

    private static void event(JsonNode event, Findings found) {
        String callId = Records.text(event, "toolCallId");
        switch (Records.type(event)) {
            case "content.part" ->
                found.assistantPiece(
                        null,
                        event.path("turnId").asText() + "/" + event.path("step").asText(),
                        Blocks.text(event.path("part")));
            case "tool.call" -> found.call(callId, Records.text(event, "name"));
            case "tool.result" ->
                found.result(null, callId, Blocks.output(event.path("result").path("output")));
            default -> {}
        }
    }

    private static @Nullable String workDir(Path index, String session) {
        String directory = null;
        try (Lines lines = new Lines(LogSource.of(index).open())) {
            while (lines.next()) {
                JsonNode entry = lines.record();
                if (entry != null && session.equals(Records.text(entry, "sessionId")) && entry.has("workDir")) {
                    directory = Records.text(entry, "workDir");
                }
            }
        } catch (IOException e) {
            // Without the index, the log's own records may still name the directory.
            return null;
        }
        return directory;
    }
}
