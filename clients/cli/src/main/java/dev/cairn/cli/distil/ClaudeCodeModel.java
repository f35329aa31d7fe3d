package dev.cairn.cli.distil;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sends a prompt to Claude Code's model by running {@code claude -p}. */
record ClaudeCodeModel(HostProcessRunner claude, String model) implements HeadlessModel {
    /**
     * The options of each call. {@code --safe-mode} turns off hooks, plugins and CLAUDE.md. {@code --bare} is not used,
     * because it would also drop the sign-in of a user with a subscription.
     */
    private static final List<String> OPTIONS = List.of(
            "-p",
            "--safe-mode",
            "--tools=",
            "--strict-mcp-config",
            "--disable-slash-commands",
            "--no-session-persistence",
            "--output-format=json");

    /** Turns off attachments. Even with no tools, Claude Code would read each file mentioned as {@code @path}. */
    private static final Map<String, String> VARIABLES = Map.of("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1");

    @Override
    public String ask(Path instructions, String data) {
        List<String> arguments = new ArrayList<>(OPTIONS);
        arguments.add("--system-prompt-file=" + instructions);
        if (!model.isEmpty()) {
            arguments.add("--model=" + model);
        }
        HostProcessRunner.Output output = claude.run(arguments, VARIABLES, data);
        JsonNode printed = output.json();
        // With the user's "verbose" setting, Claude Code prints a list of messages that ends with the result.
        JsonNode result = printed.isArray() ? printed.path(printed.size() - 1) : printed;
        if (result.path("is_error").asBoolean(true) || !result.path("result").isTextual()) {
            throw claude.failure(result.path("result").asText(output.err()));
        }
        return result.path("result").asText();
    }
}
