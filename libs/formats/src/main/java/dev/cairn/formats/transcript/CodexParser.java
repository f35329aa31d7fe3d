package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses Codex's log, {@code rollout-….jsonl}. Messages come from its {@code response_item} records, since the {@code
 * event_msg} records repeat them.
 */
final class CodexParser implements LogParser {
    private static final Set<String> OWN_TYPES = Set.of("session_meta", "response_item", "event_msg", "turn_context");

    private static final List<String> INJECTED = List.of(
            "# AGENTS.md instructions",
            "<environment_context>",
            "<user_instructions>",
            "<skill>",
            "<turn_aborted>",
            "<user_shell_command>",
            "<subagent_notification>",
            "<recommended_plugins>",
            "<hook_prompt",
            "<codex_internal_context",
            "<image",
            "</image>");

    /**
     * In a prompt from an IDE, the user's words follow this heading. The open tabs and the selection come before it.
     */
    private static final String IDE_REQUEST = "## My request for Codex:";

    private static final Pattern FAILED = Pattern.compile(
            "\\AScript failed|\\A(?:.*+\\n){0,3}(?:Exit code:|Process exited with code) -?[1-9]|\"metadata\":\\{\"exit_code\":-?[1-9]");

    private static final Pattern OUTPUT_HEADER =
            Pattern.compile("\\A(?:Chunk ID:|Wall time:|Script ).*+\\n(?:.*+\\n){0,4}?Output:\\n?"
                    + "(?:Warning: truncated output .*+\\nTotal output lines: .*+\\n)?");

    private boolean headerSeen;

    static boolean recognises(JsonNode record) {
        return OWN_TYPES.contains(JsonRecords.type(record))
                && record.path("payload").isObject();
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        JsonNode payload = record.path("payload");
        collector.time(record.path("timestamp"));
        switch (JsonRecords.type(record)) {
            case "session_meta" -> header(payload, collector);
            case "turn_context" -> collector.directory(JsonRecords.text(payload, "cwd"));
            case "response_item" -> item(payload, collector);
            case "event_msg" -> {
                if (JsonRecords.type(payload).equals("thread_rolled_back")) {
                    collector.undo(payload.path("num_turns").asInt(1));
                } else if (JsonRecords.type(payload).equals("item_completed")) {
                    CodexScriptParser.innerCall(payload.path("item"), collector);
                }
            }
            case "compacted" -> collector.undoSummary(payload.path("message").asText());
            default -> {}
        }
    }

    private void header(JsonNode payload, TurnCollector collector) {
        if (!headerSeen) {
            headerSeen = true;
            collector.sessionId(JsonRecords.text(payload, "id"));
            collector.directory(JsonRecords.text(payload, "cwd"));
            collector.gitRemote(JsonRecords.text(payload.path("git"), "repository_url"));
            collector.subAgent(payload.path("source").has("subagent") || payload.hasNonNull("parent_thread_id"));
        }
    }

    private static void item(JsonNode item, TurnCollector collector) {
        String callId = JsonRecords.text(item, "call_id");
        switch (JsonRecords.type(item)) {
            case "message" -> message(item, collector);
            case "function_call", "custom_tool_call" ->
                collector.call(callId, toolName(item), JsonRecords.first(item, "arguments", "input"));
            case "local_shell_call" -> collector.call(callId, "shell", item.path("action"));
            case "function_call_output", "custom_tool_call_output" -> result(callId, item.path("output"), collector);
            default -> {}
        }
    }

    private static @Nullable String toolName(JsonNode call) {
        String name = JsonRecords.text(call, "name");
        String server = call.path("namespace").asText();
        return server.startsWith("mcp__") ? server + "__" + name : CodexScriptParser.toolName(name, call.path("input"));
    }

    /**
     * Adds a tool's result, unless it only repeats calls that {@link CodexScriptParser} has added. The exit code is
     * read from the output's first lines, or from its metadata if the output is JSON.
     */
    private static void result(@Nullable String callId, JsonNode output, TurnCollector collector) {
        String text = ContentBlocks.output(output);
        boolean failed = FAILED.matcher(text).find()
                || output.path("metadata").path("exit_code").asInt() != 0
                || !output.path("success").asBoolean(true);
        if (!CodexScriptParser.isRepeated(callId, text, collector)) {
            collector.result(null, callId, OUTPUT_HEADER.matcher(text).replaceFirst(""), failed);
        }
    }

    private static void message(JsonNode message, TurnCollector collector) {
        switch (message.path("role").asText()) {
            case "user" -> collector.user(null, typed(message.path("content")));
            // Add the reply as a piece, because reading never pauses after a piece. The next record may show that the
            // reply is only a summary that Codex wrote to shorten its context, and it is then removed.
            case "assistant" ->
                collector.assistantPiece(
                        null, String.valueOf(collector.record()), ContentBlocks.text(message.path("content")));
            default -> {}
        }
    }

    private static String typed(JsonNode content) {
        StringJoiner typed = new StringJoiner("\n\n");
        for (String block : ContentBlocks.texts(content)) {
            if (!ContentBlocks.startsWithAny(block, INJECTED)) {
                int request = block.lastIndexOf(IDE_REQUEST);
                typed.add(request < 0 ? block : block.substring(request + IDE_REQUEST.length()));
            }
        }
        return typed.toString();
    }
}
