package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** A conversation as its host plays it: it writes the host's log, and runs the real hook commands. */
public final class Chat {
    private final Laptop laptop;
    private final String host;
    private final Path folder;
    private final String id = UUID.randomUUID().toString();

    Chat(Laptop laptop, String host, Path folder) {
        this.laptop = laptop;
        this.host = host;
        this.folder = folder;
    }

    public String session() {
        return id;
    }

    public Path log() {
        return laptop.home()
                .resolve(
                        switch (host) {
                            case "codex" -> ".codex/sessions/2026/05/04/rollout-2026-05-04T09-00-00-" + id + ".jsonl";
                            case "kimi-code" -> ".kimi-code/sessions/wd_shop_0/" + id + "/agents/main/wire.jsonl";
                            default -> ".claude/projects/-shop/" + id + ".jsonl";
                        });
    }

    /** What the model is shown at the start. */
    public String start() throws IOException {
        return injected("SessionStart", "source", "startup");
    }

    /** What the model is shown beside the prompt. */
    public String prompt(String words) throws IOException {
        return injected("UserPromptSubmit", "prompt", words);
    }

    /** Adds to the log: the user's words, the assistant's, the user's again, and so on. */
    public Chat say(String... turns) throws IOException {
        Files.createDirectories(log().getParent());
        if (host.equals("codex") && !Files.exists(log())) {
            append(Body.of("type", "session_meta", "payload", Body.of("id", id, "cwd", folder.toString())));
        }
        for (int turn = 0; turn < turns.length; turn++) {
            append(record(turn % 2 == 0 ? "user" : "assistant", turns[turn]));
        }
        return this;
    }

    public void stop() throws IOException {
        String printed = hook("Stop");
        if (!printed.isEmpty()) {
            throw new AssertionError("A stop hook that prints prolongs the turn: " + printed);
        }
    }

    /** Runs a hook, through the installed copy once there is one, and returns what it printed. */
    public String hook(String event, Object... fields) throws IOException {
        ObjectNode input = Body.of("hook_event_name", event, "session_id", id, "cwd", folder.toString());
        // Codex may send no path, and Kimi Code never does.
        input.put("transcript_path", host.equals("claude-code") ? log().toString() : null);
        ProcessBuilder command = laptop.cli().in(folder).command("hook", event, "--host", host);
        Path installed = laptop.home().resolve(".cairn/bin/cairn");
        if (Files.exists(installed)) {
            command.command(installed.toString(), "hook", event, "--host", host);
            command.environment().keySet().removeAll(List.of("CAIRN_HOME", "CAIRN_URL", "CAIRN_TOKEN"));
        }
        Process hook = command.redirectErrorStream(true).start();
        try (OutputStream standardInput = hook.getOutputStream()) {
            standardInput.write(Json.MAPPER.writeValueAsBytes(input.setAll(Body.of(fields))));
        }
        String printed = new String(hook.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (hook.onExit().join().exitValue() != 0) {
            throw new AssertionError("A hook must exit with 0: " + printed);
        }
        return printed;
    }

    private String injected(String event, Object... fields) throws IOException {
        String printed = hook(event, fields);
        return printed.isEmpty()
                ? ""
                : Json.MAPPER
                        .readTree(printed)
                        .requiredAt("/hookSpecificOutput/additionalContext")
                        .asText();
    }

    private ObjectNode record(String role, String words) {
        List<ObjectNode> parts = List.of(Body.of("type", host.equals("codex") ? "input_text" : "text", "text", words));
        ObjectNode message = Body.of("role", role, "content", parts);
        Instant now = Instant.now();
        return switch (host) {
            case "codex" ->
                Body.of("type", "response_item", "timestamp", now, "payload", message.put("type", "message"));
            case "kimi-code" ->
                Body.of("type", "context.append_message", "time", now.toEpochMilli(), "message", message);
            default ->
                Body.of("type", role, "uuid", UUID.randomUUID(), "sessionId", id, "timestamp", now, "message", message)
                        .put("cwd", folder.toString());
        };
    }

    private void append(ObjectNode record) throws IOException {
        Files.writeString(log(), Json.write(record) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
