package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Codex's code mode, in which the model's one tool runs JavaScript that calls the others. Codex logs those inner calls
 * as events, and they are kept in place of the script and what it printed.
 */
final class CodexScriptParser {
    private static final Pattern CAIRN_CALL = Pattern.compile("\\bmcp__cairn__\\w+");

    private CodexScriptParser() {}

    /** A script that calls Cairn counts as that tool, so that what it asks is not kept even if no event follows. */
    static @Nullable String toolName(@Nullable String name, JsonNode input) {
        if (!"exec".equals(name)) {
            return name;
        }
        String tool = name;
        for (Matcher call = CAIRN_CALL.matcher(input.asText()); call.find() && !TurnCollector.forgets(tool); ) {
            tool = call.group();
        }
        return tool;
    }

    /** Whether this is the output of a script whose inner calls have been kept. */
    static boolean isRepeated(@Nullable String callId, String output, TurnCollector found) {
        return !found.awaits(callId) && output.startsWith("Script ");
    }

    static void innerCall(JsonNode item, TurnCollector found) {
        if (!item.path("id").asText().startsWith("exec-")) {
            return;
        }
        boolean failed = !item.path("status").asText("completed").equals("completed");
        switch (JsonRecords.type(item)) {
            case "CommandExecution" ->
                found.namedResult(
                        null,
                        "exec_command",
                        item,
                        item.path("aggregated_output").asText(""),
                        failed || item.path("exit_code").asInt() != 0);
            case "McpToolCall" ->
                found.namedResult(
                        null,
                        "mcp__" + item.path("server").asText() + "__"
                                + item.path("tool").asText(),
                        item.path("arguments"),
                        ContentBlocks.output(
                                item.hasNonNull("result") ? item.get("result") : item.at("/error/message")),
                        failed);
            case "FileChange" -> {
                for (Map.Entry<String, JsonNode> file : item.path("changes").properties()) {
                    found.namedResult(
                            null, "apply_patch", edit(file), item.path("stderr").asText(""), failed);
                }
            }
            default -> {
                return;
            }
        }
        found.closeCalls();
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

    /** The text before or after a diff. Unchanged lines stay, since a secret may be known by the line before it. */
    private static String side(String diff, char sign) {
        return diff.lines()
                .filter(line -> line.startsWith(" ") || line.indexOf(sign) == 0)
                .map(line -> line.substring(1))
                .collect(Collectors.joining("\n"));
    }
}
