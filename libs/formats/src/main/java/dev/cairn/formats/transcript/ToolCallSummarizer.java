package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Sentences;
import java.nio.CharBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes a tool call in one line, a {@link ToolCallLabel}. Hosts name their tools differently, so the kind of call is
 * recognized by its arguments.
 */
final class ToolCallSummarizer {
    private static final int COMMAND_CHARS = 500;
    private static final int TODO_CHARS = 700;
    private static final int NEW_TEXT_CHARS = 240;
    private static final int OLD_TEXT_CHARS = 80;
    private static final int ERROR_CHARS = 200;
    private static final String PATCH = "*** Begin Patch";

    /**
     * Matches the result of adding a todo. Only this result gives the todo's number, by which later calls refer to it.
     */
    private static final Pattern NEW_ENTRY = Pattern.compile("Task (#\\d{1,9}) created");

    private ToolCallSummarizer() {}

    /**
     * Returns one redacted line, or an empty string if the arguments say nothing useful. The arguments may be an
     * object, a string of JSON or a script.
     */
    static String note(@Nullable String tool, JsonNode given) {
        JsonNode args = parsed(given);
        // These tools are recognized by name, because an email or a ticket also has a "subject" argument.
        if ("TaskCreate".equals(tool) || "TaskUpdate".equals(tool)) {
            return todoEntry(args);
        }
        String command = args.isTextual() ? args.asText() : command(JsonRecords.first(args, "command", "cmd", "code"));
        String patch = command.contains(PATCH) ? command : text(args, "input", "patch", "patchText");
        if (patch.contains(PATCH)) {
            return ToolCallLabel.EDITED.line(patch(patch));
        }
        JsonNode todos = JsonRecords.first(args, "todos", "plan");
        if (todos.isArray() && !todos.isEmpty()) {
            return ToolCallLabel.TODO.line(oneLine(todos(todos), TODO_CHARS));
        }
        String path =
                oneLine(text(args, "file_path", "filePath", "path", "notebook_path", "absolute_path"), COMMAND_CHARS);
        JsonNode edit = args.path("edits").has(0) ? args.get("edits").get(0) : args;
        String after =
                text(edit, "new_string", "newString", "newText", "new_str", "new_source", "content", "file_text");
        String before = text(edit, "old_string", "oldString", "oldText", "old_str");
        if (!path.isEmpty() && !(after + before).isBlank()) {
            return ToolCallLabel.EDITED.line(path + ": " + change(before, after));
        }
        if (!command.isBlank()) {
            return ToolCallLabel.RAN.line((oneLine(command, COMMAND_CHARS) + " " + path).strip());
        }
        String sought = (oneLine(text(args, "pattern", "query", "url"), NEW_TEXT_CHARS) + " " + path).strip();
        return sought.isEmpty() ? "" : ToolCallLabel.USED.line(sought);
    }

    /** Summarizes a call that adds or changes one todo, such as Claude Code's TaskCreate or TaskUpdate. */
    private static String todoEntry(JsonNode args) {
        String number = args.path("taskId").asText("");
        String status = args.path("status").asText(number.isEmpty() ? "pending" : "unchanged");
        String entry = (number.isEmpty() ? "" : "#" + number + " ") + text(args, "subject");
        return ToolCallLabel.TODO.line(oneLine(entry, NEW_TEXT_CHARS) + " (" + oneLine(status, OLD_TEXT_CHARS) + ")");
    }

    /** Builds a tool turn's text: the summary and then the output. Output that only confirms an edit is dropped. */
    static String turn(String note, String output, boolean failed) {
        ToolCallLabel kind = ToolCallLabel.of(note);
        if (failed) {
            String what = kind == null ? "" : note.substring(kind.line("").length()) + " → ";
            return ToolCallLabel.FAILED.line(what + oneLine(TurnText.cause(output), ERROR_CHARS)) + "\n" + output;
        }
        if (kind == null) {
            // The call has no summary. If its output starts like one ("[ran] …"), put a neutral summary before it, so
            // that the output cannot fake a successful command.
            return ToolCallLabel.of(output) == null ? output : ToolCallLabel.USED.line("a tool") + "\n" + output;
        }
        Matcher created = NEW_ENTRY.matcher(output);
        if (kind == ToolCallLabel.TODO && created.lookingAt()) {
            return kind.line(
                    created.group(1) + " " + note.substring(kind.line("").length()));
        }
        return kind == ToolCallLabel.EDITED || kind == ToolCallLabel.TODO ? note : note + "\n" + output;
    }

    private static JsonNode parsed(JsonNode args) {
        return args.isTextual()
                ? Objects.requireNonNullElse(
                        JsonRecords.object(CharBuffer.wrap(args.asText().toCharArray())), args)
                : args;
    }

    /** Joins a command's words. For {@code ["bash", "-lc", script]} it returns only the script. */
    private static String command(JsonNode command) {
        List<String> words = ContentBlocks.texts(command);
        return words.size() == 3 && words.get(1).matches("-l?c") ? words.get(2) : String.join(" ", words);
    }

    /** Lists todos with the finished ones last, because a long list is truncated. */
    private static String todos(JsonNode todos) {
        return todos.valueStream()
                .sorted(Comparator.comparing(todo -> text(todo, "status").matches("completed|done")))
                .map(todo -> text(todo, "content", "step", "title", "description") + " ("
                        + todo.path("status").asText("pending") + ")")
                .collect(Collectors.joining("; "));
    }

    private static String patch(String patch) {
        StringJoiner files = new StringJoiner(", ");
        StringJoiner added = new StringJoiner("\n");
        redacted(patch).lines().forEach(line -> {
            if (line.startsWith("*** ") && line.contains(" File: ")) {
                files.add(line.substring(line.indexOf(": ") + 2));
            } else if (line.startsWith("+")) {
                added.add(line.substring(1));
            }
        });
        return oneLine(files.toString(), NEW_TEXT_CHARS) + ": " + oneLine(added.toString(), NEW_TEXT_CHARS);
    }

    /**
     * Describes the lines that an edit changed. Both versions are redacted whole first, because a secret may be
     * recognizable only from the line before it.
     */
    private static String change(String before, String after) {
        List<String> old = redacted(before).lines().toList();
        List<String> fresh = redacted(after).lines().toList();
        String removed = oneLine(without(old, fresh), OLD_TEXT_CHARS);
        String added = oneLine(without(fresh, old), NEW_TEXT_CHARS);
        return (removed.isEmpty() ? added : added + " (was: " + removed + ")").strip();
    }

    private static String without(List<String> lines, List<String> others) {
        Set<String> shared = Set.copyOf(others);
        return lines.stream().filter(line -> !shared.contains(line)).collect(Collectors.joining("\n"));
    }

    private static String oneLine(String text, int chars) {
        String line = redacted(text)
                .replace("\\\n", " ")
                .lines()
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" ↵ "));
        return line.length() <= chars ? line : Sentences.head(line, chars).stripTrailing() + "…";
    }

    /** Redacts text before it is shortened, because a secret that is cut in half would not be recognized. */
    private static String redacted(String text) {
        return text.isEmpty()
                ? text
                : new Redactor(false)
                        .redact(CleanText.of(Sentences.head(text, TurnText.TOOL_CHARS + TurnText.SECRET_MARGIN)))
                        .text();
    }

    private static String text(JsonNode args, String... fields) {
        JsonNode value = JsonRecords.first(args, fields);
        return value.isTextual() ? value.asText() : "";
    }
}
