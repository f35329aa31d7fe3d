package dev.cairn.cli.hook;

import dev.cairn.cli.hosts.HookEvent;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.json.LightJson;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the JSON that a host writes to a hook's standard input, whose field names differ between hosts. */
record HookInput(Host host, LightJson json, Path workingFolder) {
    /**
     * Whether to ignore the event because it comes from a sub-agent, or from Cursor running the hooks that are
     * registered for Claude Code. A sub-agent's tool calls are not ignored.
     */
    boolean isIgnored(HookEvent event) {
        return (json.text("agent_id") != null && !event.isAboutTools())
                || (host != Host.CURSOR && json.text("cursor_version") != null);
    }

    @Nullable
    String session() {
        return json.text(
                host == Host.CURSOR && json.text("conversation_id") != null ? "conversation_id" : "session_id");
    }

    /** Returns every folder that the conversation works in, the main one first. */
    List<Path> folders() {
        List<Path> folders = new ArrayList<>();
        for (String field : List.of("workspace_roots", "cwd")) {
            for (String name : json.texts(field)) {
                // Cursor writes a Windows path as /c:/work, so the leading slash is removed.
                boolean slashedDrive = File.separatorChar == '\\' && name.startsWith("/") && name.indexOf(':') == 2;
                folders.add(Path.of(slashedDrive ? name.substring(1) : name).toAbsolutePath());
            }
        }
        return folders.isEmpty() ? List.of(workingFolder.toAbsolutePath()) : folders;
    }

    @Nullable
    Path log() {
        String path = json.text("transcript_path");
        return path == null || !host.hasLog() ? null : Path.of(path).toAbsolutePath();
    }

    /** Returns the prompt. Kimi Code sends a list of parts, which are joined. */
    String prompt() {
        return String.join("\n\n", json.texts("prompt"));
    }

    boolean isResumed() {
        return "resume".equals(json.text("source"));
    }

    String reply() {
        return String.join("\n\n", json.texts("text"));
    }

    /**
     * Whether the host is certain to compact its context after this compaction event. Gemini CLI sends the event before
     * every turn and decides only afterwards, so there only a manual compaction is certain.
     */
    boolean isSureToCompact() {
        return host != Host.GEMINI_CLI || "manual".equals(json.text("trigger"));
    }
}
