package dev.cairn.cli.hosts;

import dev.cairn.cli.hosts.HookEvent.Purpose;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The agent hosts that {@code cairn connect} supports, with the hook events of each. */
public enum Host implements AgentProgram {
    CLAUDE_CODE("claude-code", "Claude Code", "claude"),
    CODEX("codex", "Codex", "codex"),
    KIMI_CODE("kimi-code", "Kimi Code", "kimi"),
    OPENCODE("opencode", "opencode", "opencode"),
    CURSOR("cursor", "Cursor", "cursor"),
    VSCODE("vscode", "VS Code", "code"),
    GEMINI_CLI("gemini-cli", "Gemini CLI", "gemini");

    /** The flags for a hook's JVM. They shorten its start-up, and keep its own warnings off standard output. */
    public static final List<String> JVM_FLAGS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-Dfile.encoding=UTF-8");

    private static final int DEFAULT_SECONDS = 10;

    /**
     * How long the host waits for a prompt hook before killing it. The hook normally stops itself much sooner: after 2
     * seconds, or 8 while the server's LLM picks memories for the prompt. The margin lets a user raise those 8 seconds
     * with CAIRN_HOOK_LLM_TIMEOUT.
     */
    private static final int PROMPT_SECONDS = 30;

    /** How long the host waits for the hook at a session's end. This is the longest that Codex allows. */
    private static final int END_SECONDS = 3;

    private final String id;
    private final String title;
    private final String program;

    Host(String id, String title, String program) {
        this.id = id;
        this.title = title;
        this.program = program;
    }

    public static Host parse(String id) {
        return AgentProgram.named(id, List.of(values()));
    }

    @Override
    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    /** Returns the name of the command that starts the host. */
    public String program() {
        return program;
    }

    /**
     * Looks for the host's command on the PATH. Names with .exe and .cmd are tried before the bare name, since npm on
     * Windows also installs a Unix shell script under the bare name.
     */
    public Optional<String> findProgram() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> Stream.of(".exe", ".cmd", "").map(ending -> new File(folder, program + ending)))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::getAbsolutePath)
                .findFirst();
    }

    /** Returns the events for which Cairn registers a hook. */
    public List<HookEvent> events() {
        List<HookEvent> events = new ArrayList<>(conversationEvents());
        // Hooks on tool calls must reach the running `cairn mcp` process. A host that cannot call its tool directly
        // uses a shell script and curl, so it gets these hooks only on Unix.
        if (callsBridgeTool() || File.separatorChar == '/') {
            events.addAll(toolEvents());
        }
        return events;
    }

    /** Whether the host's hooks can directly call a tool of the running MCP bridge ({@code cairn mcp}). */
    public boolean callsBridgeTool() {
        return this == CLAUDE_CODE || this == CODEX;
    }

    /**
     * Whether Cairn registers a hook that runs before this host's tool calls. If not, the hook after a call also looks
     * up the memories about the call's files and command.
     */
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

    /** Whether the host keeps a log that Cairn can read. */
    public boolean hasLog() {
        return this != CURSOR && this != VSCODE;
    }

    @Override
    public String toString() {
        return id;
    }

    private static HookEvent on(String name, Purpose purpose) {
        int seconds =
                purpose == Purpose.END ? END_SECONDS : purpose == Purpose.PROMPT ? PROMPT_SECONDS : DEFAULT_SECONDS;
        return new HookEvent(name, purpose, seconds, null);
    }

    private static HookEvent onTools(String name, Purpose purpose, String tools) {
        return new HookEvent(name, purpose, DEFAULT_SECONDS, tools);
    }
}
