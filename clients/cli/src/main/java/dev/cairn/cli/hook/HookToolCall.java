package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.HookEvent;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.json.LightJson;
import dev.cairn.core.archive.ErrorLineFinder;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.Sentences;
import dev.cairn.formats.transcript.TurnText;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tool call in a hook's input. Hosts name their tools differently, so a call is recognised by its arguments.
 */
record HookToolCall(HookEvent event, HookInput input) {
    private static final Pattern PATCHED = Pattern.compile("(?m)^\\*\\*\\* (?:Add|Update|Delete) File: (.+)$");
    private static final Pattern OUTSIDE_PATH = Pattern.compile("(?<![\\w.])(?:/|~/|\\.\\./)[^\\s'\";|&<>()\\x00]*");

    /** Matches the line by which Gemini CLI's tool output reports a failed command. */
    private static final Pattern EXIT_CODE = Pattern.compile("(?m)^Exit Code: [1-9]");

    private static final int COMMAND_CHARS = 2_000;
    private static final int MAX_PATHS = 20;

    /** Whether the call edits only files that the capture rules allow, and its command names no excluded folder. */
    boolean isAllowedBy(CaptureRules rules) {
        if (!rules.hasPaths()) {
            return true;
        }
        CaptureRules exclusions = rules.withPaths(List.of(), rules.exclude());
        return paths().allMatch(rules::allows)
                && OUTSIDE_PATH
                        .matcher(command())
                        .results()
                        .map(word -> word.group().startsWith("~")
                                ? CaptureRules.folder(Path.of(word.group()))
                                : input.folders().get(0).resolve(word.group()))
                        .allMatch(exclusions::allows);
    }

    /**
     * Builds the redacted request that asks the server for memories about the call's files, command or error output.
     * Returns null if there is nothing to look up, as after a command that succeeded. File paths are made relative to
     * {@code root}.
     */
    @Nullable
    LightJson buildRequest(Path root) {
        LightJson request = new LightJson();
        boolean worthAsking = false;
        if (event.purpose() == HookEvent.Purpose.BEFORE_TOOL || !input.host().hasEventBeforeTools()) {
            List<String> paths = paths().limit(MAX_PATHS)
                    .map(path -> path.startsWith(root) ? root.relativize(path) : path)
                    .map(path -> redacted(path.toString().replace(File.separatorChar, '/')))
                    .toList();
            String command = Sentences.head(PromptRedactor.of(command()), COMMAND_CHARS);
            request.with("paths", paths).with("command", command);
            worthAsking = !paths.isEmpty() || !command.isEmpty();
        }
        String output = command().isEmpty() ? "" : output();
        boolean failed = hasFailed(output);
        if (failed || ErrorLineFinder.anyIn(output)) {
            request.with("output", redacted(TurnText.toolOutput(output))).with("failed", failed);
            worthAsking = true;
        }
        return worthAsking ? request : null;
    }

    /** Returns the shell command, or an empty string for a Codex edit, which arrives as a patch in the same field. */
    private String command() {
        String command = String.join(" ", arguments().texts("command"));
        return command.startsWith("*** Begin Patch") ? "" : command;
    }

    private Stream<Path> paths() {
        return Stream.concat(
                        texts(arguments(), "file_path", "filePath", "notebook_path"),
                        texts(arguments(), "command", "patchText")
                                .flatMap(patch -> PATCHED.matcher(patch).results())
                                .map(file -> file.group(1).strip()))
                .map(path -> input.folders().get(0).resolve(path).normalize());
    }

    private String output() {
        LightJson json = input.json();
        List<String> parts =
                texts(response(), "stdout", "stderr", "output", "llmContent").toList();
        return String.join(
                "\n", parts.isEmpty() ? texts(json, "tool_response", "error").toList() : parts);
    }

    private boolean hasFailed(String output) {
        return input.json().text("error") != null
                || texts(response(), "exit").anyMatch(code -> !code.equals("0"))
                || EXIT_CODE.matcher(output).find();
    }

    private LightJson arguments() {
        return object("tool_input");
    }

    private LightJson response() {
        return object("tool_response");
    }

    /**
     * Reads a field that holds an object, either directly or as a string of JSON, which Claude Code sends. A string
     * from Codex is never parsed, since it is a tool's raw output.
     */
    private LightJson object(String field) {
        String text = input.json().text(field);
        return text != null && text.startsWith("{") && input.host() != Host.CODEX
                ? LightJson.read(text)
                : input.json().object(field);
    }

    private static Stream<String> texts(LightJson json, String... fields) {
        return Stream.of(fields).flatMap(field -> json.texts(field).stream()).filter(text -> !text.isEmpty());
    }

    private static String redacted(String text) {
        return new Redactor(false).redact(text).text();
    }
}
