package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses Claude Code's log, {@code <session id>.jsonl}. */
final class ClaudeCodeParser implements LogParser {
    private static final Set<String> OWN_TYPES =
            Set.of("file-history-snapshot", "queue-operation", "permission-mode", "last-prompt");

    /** Text that starts with one of these was written by Claude Code, although it has the user's role. */
    private static final List<String> NOT_TYPED = List.of(
            "<local-command-",
            "<bash-",
            "<task-notification>",
            "<teammate-message",
            "<user-prompt-submit-hook>",
            "<ide_opened_file>",
            "<ide_selection>",
            "[Request interrupted");

    private static final Set<String> HUMAN_ORIGINS = Set.of("", "human", "user", "cli");
    private static final Set<String> MACHINE_ORIGINS =
            Set.of("task-notification", "coordinator", "peer", "agent", "system", "hook");

    private static final String REMINDER = "system-reminder";

    /** Matches the preview that replaces a tool's output when the output was too large for the model. */
    private static final Pattern PERSISTED = Pattern.compile(
            "(?s)\\s*<persisted-output>.*?\\nPreview [^\\n]*\\n(.*?)(?:\\n\\.\\.\\.)?\\n</persisted-output>\\s*");

    /** Matches the tags around Claude Code's own error messages. */
    private static final Pattern WRAPPER = Pattern.compile("\\A<tool_use_error>|</tool_use_error>\\z");

    private final ForkedSessionFilter forked = new ForkedSessionFilter();
    private boolean mainSeen;

    static boolean recognises(JsonNode record) {
        String type = JsonRecords.type(record);
        return ((type.equals("user") || type.equals("assistant"))
                        && record.path("message").isObject())
                || (record.has("sessionId") && record.has("uuid"))
                || record.has("leafUuid")
                || OWN_TYPES.contains(type);
    }

    /**
     * Takes the session id from the file's name, because a resumed session's log starts with an older session's
     * records.
     */
    @Override
    public void locate(Path file, TurnCollector collector) {
        String stem = LogSource.of(file).stem();
        if (ForkedSessionFilter.SESSION_ID.matcher(stem).matches()) {
            collector.sessionId(stem);
        }
        forked.locate(file);
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        collector.sessionId(JsonRecords.text(record, "sessionId"));
        collector.directory(JsonRecords.text(record, "cwd"));
        forked.read(record, collector.record());
        String type = JsonRecords.type(record);
        boolean sidechain = record.path("isSidechain").asBoolean();
        if (type.equals("user") || type.equals("assistant")) {
            mainSeen |= !sidechain;
            collector.subAgent(!mainSeen);
        }
        if (sidechain || isWrittenByHost(record)) {
            return;
        }
        collector.time(record.path("timestamp"));
        switch (type) {
            case "user" -> user(record, collector);
            case "assistant" -> assistant(record, collector);
            case "attachment" -> queuedPrompt(record, collector);
            default -> {}
        }
    }

    @Override
    public void finish(TurnCollector collector) {
        forked.discardFrom(collector);
    }

    private static boolean isWrittenByHost(JsonNode record) {
        return record.path("isMeta").asBoolean()
                || record.path("isApiErrorMessage").asBoolean()
                || record.path("isCompactSummary").asBoolean()
                || record.path("message").path("model").asText().equals("<synthetic>");
    }

    private static void user(JsonNode record, TurnCollector collector) {
        String id = JsonRecords.text(record, "uuid");
        JsonNode content = record.path("message").path("content");
        int results = 0;
        for (JsonNode block : content) {
            if (JsonRecords.type(block).equals("tool_result")) {
                results++;
                collector.result(
                        id == null ? null : id + "#" + results,
                        JsonRecords.text(block, "tool_use_id"),
                        output(block, record.path("toolUseResult")),
                        block.path("is_error").asBoolean());
            }
        }
        if (!MACHINE_ORIGINS.contains(record.path("origin").path("kind").asText(""))) {
            collector.user(id, typed(content));
        }
    }

    /** Returns a tool's output. If the model saw only a preview, the fuller output in the record's details is used. */
    private static String output(JsonNode result, JsonNode details) {
        String output = ContentBlocks.without(REMINDER, ContentBlocks.output(result.path("content")));
        Matcher persisted = PERSISTED.matcher(output);
        if (!persisted.matches()) {
            return WRAPPER.matcher(output).replaceAll("");
        }
        return details.path("stdout").asText().isBlank()
                ? persisted.group(1)
                : details.path("stdout").asText() + "\n"
                        + details.path("stderr").asText();
    }

    private static void assistant(JsonNode record, TurnCollector collector) {
        JsonNode message = record.path("message");
        for (JsonNode block : message.path("content")) {
            if (JsonRecords.type(block).equals("tool_use")) {
                collector.call(JsonRecords.text(block, "id"), JsonRecords.text(block, "name"), block.path("input"));
            }
        }
        String text = ContentBlocks.text(message.path("content"));
        String reply = JsonRecords.text(message, "id");
        if (reply == null) {
            collector.assistant(JsonRecords.text(record, "uuid"), text);
        } else if (!text.isBlank()) {
            collector.assistantPiece(JsonRecords.text(record, "uuid"), reply, text.strip() + "\n\n");
        }
    }

    /**
     * Adds a prompt that the user typed while the agent was working. Background tasks' notices, which are logged the
     * same way, are skipped.
     */
    private static void queuedPrompt(JsonNode record, TurnCollector collector) {
        JsonNode attachment = record.path("attachment");
        if (JsonRecords.type(attachment).equals("queued_command")
                && !attachment.path("isMeta").asBoolean()
                && attachment.path("commandMode").asText("prompt").equals("prompt")
                && HUMAN_ORIGINS.contains(attachment.path("origin").path("kind").asText(""))) {
            collector.user(JsonRecords.text(record, "uuid"), typed(attachment.path("prompt")));
        }
    }

    /**
     * Restores a slash command as it was typed, or drops it if it has no arguments. Other text is returned unchanged.
     */
    private static String slashCommand(String text) {
        if (!text.stripLeading().startsWith("<command-")) {
            return text;
        }
        String words = within("command-args", text);
        return words.isEmpty() ? "" : (within("command-name", text) + " " + words).strip();
    }

    private static String within(String tag, String text) {
        int start = text.indexOf("<" + tag + ">");
        int end = text.lastIndexOf("</" + tag + ">");
        return start < 0 || end < start
                ? ""
                : text.substring(start + tag.length() + 2, end).strip();
    }

    private static String typed(JsonNode content) {
        StringJoiner typed = new StringJoiner("\n\n");
        for (String block : ContentBlocks.texts(content)) {
            String text = slashCommand(ContentBlocks.without(REMINDER, block));
            if (!text.isBlank() && !ContentBlocks.startsWithAny(text, NOT_TYPED)) {
                typed.add(text);
            }
        }
        return typed.toString();
    }
}
