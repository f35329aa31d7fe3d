package dev.cairn.cli.mcp;

import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.error.CairnException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies the user's {@link CaptureRules} (pauses and excluded folders) to MCP tool calls, since queries, memories and
 * git state also reveal the user's work.
 */
final class ToolCallCaptureFilter {
    private final List<Host> hosts;
    private final HostOpenFolders roots;

    /**
     * Creates a filter with the rules of the named host. If {@code cairn mcp} was started without {@code --host}, it
     * may be serving any host, so the rules of all hosts apply.
     */
    ToolCallCaptureFilter(@Nullable Host named, HostOpenFolders roots) {
        hosts = named == null ? List.of(Host.values()) : List.of(named);
        this.roots = roots;
    }

    /**
     * Throws if capture is paused, or if the rules exclude the agent's open folders or the folders that the call names.
     */
    void require(Path home, List<Path> named) {
        for (Host host : hosts) {
            CaptureRules rules = CaptureRules.load(home, host);
            if (rules.isPaused()) {
                throw CairnException.forbidden(
                        "capture_paused", "Nothing was sent: the user has paused Cairn. Carry on without memory.");
            }
            if (rules.hasPaths()
                    && !(rules.allowsAll(roots.folders()) && named.stream().allMatch(rules::allows))) {
                throw CairnException.forbidden(
                        "capture_excluded",
                        "Nothing was sent: the user's capture rules for " + host
                                + " keep work in this folder on their machine. Carry on without memory.");
            }
        }
    }
}
