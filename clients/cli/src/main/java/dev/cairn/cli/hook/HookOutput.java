package dev.cairn.cli.hook;

import dev.cairn.cli.hosts.HookEvent;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.json.LightJson;
import dev.cairn.cli.workspace.ChangedFilesNotice;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * What a hook prints for its host to show to the model.
 *
 * @param receipt the server's identifier for this output, which the next hook sends back to confirm that the output was
 *     shown
 * @param shown records that the output was printed; null for a tool call, which is not recorded
 */
record HookOutput(String text, String receipt, @Nullable ShownContextTracker shown) {
    /**
     * The most text, in bytes, that the server is asked for, so that every host shows it whole. Claude Code and Cursor
     * allow 10,000 characters, and Codex about 2,500 tokens of four bytes.
     */
    static final int MAX_BYTES = 9_000;

    void print(PrintStream out) throws IOException {
        out.writeBytes(text.getBytes(StandardCharsets.UTF_8));
        if (shown != null && !out.checkError()) {
            shown.printed(text.isEmpty() ? "" : receipt);
        }
    }

    /**
     * Whether the output of a session-start hook reliably reaches this host's model. Kimi Code discards it, and
     * opencode has no such hook. Headless Gemini CLI joins it to the first prompt, and drops both when the session is
     * resumed.
     */
    static boolean injectsAtStart(Host host) {
        return host != Host.KIMI_CODE && host != Host.OPENCODE && host != Host.GEMINI_CLI;
    }

    /**
     * Wraps the block (the tagged text for the agent) in the host's output format. Returns an empty string if the block
     * is empty or too long, because cutting it would leave a tag open.
     */
    static String format(Host host, HookEvent event, String block) {
        if (block.isEmpty()
                || block.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES + ChangedFilesNotice.MAX_BYTES) {
            return "";
        }
        Object output = switch (host) {
            case CLAUDE_CODE, CODEX, GEMINI_CLI ->
                new LightJson()
                        .with(
                                "hookSpecificOutput",
                                new LightJson()
                                        .with("hookEventName", event.name())
                                        .with("additionalContext", block));
            case CURSOR ->
                new LightJson()
                        .with("continue", event.purpose() == HookEvent.Purpose.PROMPT ? true : null)
                        .with("additional_context", block);
            case KIMI_CODE, OPENCODE, VSCODE -> block;
        };
        return output.toString().concat("\n");
    }
}
