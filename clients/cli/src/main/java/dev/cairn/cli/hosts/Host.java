package dev.cairn.cli.hosts;

import dev.cairn.cli.hosts.HookEvent.Purpose;
import dev.cairn.core.error.CairnException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The programs that run agents. */
public enum Host implements Agent {
    CLAUDE_CODE("claude-code", "Claude Code"),
    CODEX("codex", "Codex"),
    KIMI_CODE("kimi-code", "Kimi Code"),
    OPENCODE("opencode", "opencode"),
    CURSOR("cursor", "Cursor"),
    VSCODE("vscode", "VS Code"),
    GEMINI_CLI("gemini-cli", "Gemini CLI");

    /** For a JVM that lives for a fraction of a second, and whose own warnings must stay off standard output. */
    public static final List<String> JVM_FLAGS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-Dfile.encoding=UTF-8");

    private static final int USUAL_SECONDS = 10;

    /** Leaves room for a raised CAIRN_HOOK_LLM_TIMEOUT. */
    private static final int PROMPT_SECONDS = 30;

    /** The most that Codex allows. */
    private static final int END_SECONDS = 3;

    private final String id;
    private final String title;

    Host(String id, String title) {
        this.id = id;
        this.title = title;
    }

    public static Host parse(String id) {
        List<String> known = new ArrayList<>();
        for (Host host : values()) {
            if (host.id.equalsIgnoreCase(id.strip())) {
                return host;
            }
            known.add(host.id);
        }
        throw CairnException.invalid("unknown_host", "The host must be one of: " + String.join(", ", known) + ".");
    }

    @Override
    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    /** The events to register. */
    public List<HookEvent> events() {
        List<HookEvent> events = new ArrayList<>(conversationEvents());
        // The script that reaches the bridge for the other hosts needs a Unix shell.
        if (callsBridgeTool() || File.separatorChar == '/') {
            events.addAll(toolEvents());
        }
        return events;
    }

    /** Whether its hooks can call a tool of the running bridge themselves. */
    public boolean callsBridgeTool() {
        return this == CLAUDE_CODE || this == CODEX;
    }

    /** Whether a hook before a tool call can add to what the model reads. Where not, the one after it does. */
    public boolean hasEventBeforeTools() {
        return toolEvents().stream().anyMatch(event -> event.purpose() == Purpose.BEFORE_TOOL);
    }

    private List<HookEvent> toolEvents() {
        return switch (this) {
            case CLAUDE_CODE ->
                List.of(
                        onTools("PreToolUse", Purpose.BEFORE_TOOL, "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit"),
                        onTools("PostToolUse", Purpose.AFTER_TOOL, "Bash|PowerShell"),
                        onTools("PostToolUseFailure", Purpose.FAILED_TOOL, "Bash|PowerShell"));
            case CODEX ->
                List.of(
                        onTools("PreToolUse", Purpose.BEFORE_TOOL, "Bash|apply_patch"),
                        onTools("PostToolUse", Purpose.AFTER_TOOL, "Bash"));
            case GEMINI_CLI ->
                List.of(onTools("AfterTool", Purpose.AFTER_TOOL, "run_shell_command|replace|write_file"));
            case OPENCODE -> List.of(onTools("tool.execute.after", Purpose.AFTER_TOOL, "bash|edit|write|apply_patch"));
            case KIMI_CODE, CURSOR, VSCODE -> List.of();
        };
    }

    private List<HookEvent> conversationEvents() {
        return switch (this) {
            case CLAUDE_CODE, CODEX, KIMI_CODE ->
                List.of(
                        on("SessionStart", Purpose.START),
                        on("UserPromptSubmit", Purpose.PROMPT),
                        on("PreCompact", Purpose.COMPACTION),
                        on("Stop", Purpose.STOP),
                        on("SessionEnd", Purpose.END));
            case GEMINI_CLI ->
                List.of(
                        on("SessionStart", Purpose.START),
                        on("BeforeAgent", Purpose.PROMPT),
                        on("PreCompress", Purpose.COMPACTION),
                        on("AfterAgent", Purpose.STOP),
                        on("SessionEnd", Purpose.END));
            case CURSOR ->
                List.of(
                        on("sessionStart", Purpose.START),
                        on("beforeSubmitPrompt", Purpose.PROMPT),
                        on("afterAgentResponse", Purpose.REPLY),
                        on("preCompact", Purpose.COMPACTION),
                        on("stop", Purpose.STOP));
            case OPENCODE ->
                List.of(
                        on("chat.message", Purpose.PROMPT),
                        on("experimental.session.compacting", Purpose.COMPACTION),
                        on("session.idle", Purpose.STOP));
            case VSCODE -> List.of();
        };
    }

    public @Nullable HookEvent event(String name) {
        for (HookEvent event : events()) {
            if (event.name().equalsIgnoreCase(name)) {
                return event;
            }
        }
        return null;
    }

    /** Whether it keeps a log that Cairn can read. */
    public boolean hasLog() {
        return this != CURSOR && this != VSCODE;
    }

    @Override
    public String toString() {
        return id;
    }

    private static HookEvent on(String name, Purpose purpose) {
        int seconds = purpose == Purpose.END ? END_SECONDS : purpose == Purpose.PROMPT ? PROMPT_SECONDS : USUAL_SECONDS;
        return new HookEvent(name, purpose, seconds, null);
    }

    private static HookEvent onTools(String name, Purpose purpose, String tools) {
        return new HookEvent(name, purpose, USUAL_SECONDS, tools);
    }
}
