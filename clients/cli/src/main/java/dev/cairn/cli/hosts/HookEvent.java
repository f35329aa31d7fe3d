package dev.cairn.cli.hosts;

import org.jspecify.annotations.Nullable;

/**
 * An event that a host calls {@code cairn hook} for.
 *
 * @param name the host's name for the event
 * @param timeoutSeconds how long the host should wait for the hook, which normally ends far sooner
 * @param tools the host's pattern for the tools that trigger the event; null if the event is not a tool call
 */
public record HookEvent(
        String name,
        Purpose purpose,
        int timeoutSeconds,
        @Nullable String tools) {
    /** The name of the tool in {@code cairn mcp} that handles an event, for hosts whose hooks can call MCP tools. */
    public static final String BRIDGE_TOOL = "cairn_hook";

    /** The kinds of event, independent of each host's names for them. */
    public enum Purpose {
        START,
        PROMPT,
        BEFORE_TOOL,
        /** A tool has run, and may have failed. */
        AFTER_TOOL,
        /** A tool has failed. Only some hosts have a separate event for this. */
        FAILED_TOOL,
        /** The agent has replied. This is needed only from a host whose log Cairn cannot read. */
        REPLY,
        COMPACTION,
        STOP,
        END
    }

    public boolean isAboutTools() {
        return tools != null;
    }
}
