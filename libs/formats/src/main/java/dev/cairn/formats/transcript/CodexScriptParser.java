package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Parses the log of Codex's code mode, in which the model's only tool runs JavaScript that calls the other tools. Codex
 * logs those inner calls as events. The inner calls become turns, and the script and its output do not.
 */
final class CodexScriptParser {
    private static final Pattern CAIRN_CALL = Pattern.compile("\\bmcp__cairn__\\w+");

    private CodexScriptParser() {}

    /**
     * Returns a call's tool name. A script that calls one of Cairn's tools is given that tool's name, because the
     * arguments of Cairn's tools are never stored. This keeps the script's text out even if Codex logs no inner call.
     */
    static @Nullable String toolName(@Nullable String name, JsonNode input) {
        if (!"exec".equals(name)) {
            return name;
        }
        String tool = name;
        for (Matcher call = CAIRN_CALL.matcher(input.asText()); call.find() && !TurnCollector.isForgetTool(tool); ) {
            tool = call.group();
        }
        return tool;
    }

    /** Whether this is a script's output that only repeats its inner calls, which have already been added as turns. */
    static boolean isRepeated(@Nullable String callId, String output, TurnCollector collector) {
        return !collector.isCallOpen(callId) && output.startsWith("Script ");
    }

    static void innerCall(JsonNode item, TurnCollector collector) {
        if (!item.path("id").asText().startsWith("exec-")) {
            return;
        }
        boolean failed = !item.path("status").asText("completed").equals("completed");
        switch (JsonRecords.type(item)) {
            case "CommandExecution" ->
                collector.callWithResult(
                        null,
                        "exec_command",
                        item,
                        item.path("aggregated_output").asText(""),
                        failed || item.path("exit_code").asInt() != 0);
            case "McpToolCall" ->
                collector.callWithResult(
                        null,
                        "mcp__" + item.path("server").asText() + "__"
                                + item.path("tool").asText(),
                        item.path("arguments"),
                        ContentBlocks.output(
                                item.hasNonNull("result") ? item.get("result") : item.at("/error/message")),
                        failed);
            case "FileChange" -> {
                for (Map.Entry<String, JsonNode> file : item.path("changes").properties()) {
                    collector.callWithResult(
                            null, "apply_patch", edit(file), item.path("stderr").asText(""), failed);
                }
            }
            default -> {
                return;
            }
        }
        collector.closeCalls();
    }

    private static JsonNode edit(Map.Entry<String, JsonNode> file) {
        String diff = file.getValue().path("unified_diff").asText("");
        String whole = file.getValue().path("content").asText("");
        boolean deleted = JsonRecords.type(file.getValue()).equals("delete");
        return JsonNodeFactory.instance
                .objectNode()
                .put("path", file.getKey())
                .put("old_string", deleted ? whole : side(diff, '-'))
                .put("new_string", deleted ? "" : whole + side(diff, '+'));
    }

    /**
     * Rebuilds the old or the new text from a diff. Context lines are kept, because a secret may be recognizable only
     * from the line before it.
     */
    private static String side(String diff, char sign) {
        return diff.lines()
                .filter(line -> line.startsWith(" ") || line.indexOf(sign) == 0)
                .map(line -> line.substring(1))
                .collect(Collectors.joining("\n"));
    }
}
