package dev.cairn.cli.hosts;

import org.jspecify.annotations.Nullable;

/**
 * An event that a host calls {@code cairn hook} for.
 *
 * @param name the host's own word for it
 * @param timeoutSeconds after which the host should give up; the hook itself ends far sooner
 * @param tools the names of the tools that it is for, as the host's matcher; null if it is not about tools
 */
public record HookEvent(
        String name,
        Purpose purpose,
        int timeoutSeconds,
        @Nullable String tools) {
    /** The bridge's tool that answers an event, for a host whose hooks can call one. */
    public static final String BRIDGE_TOOL = "cairn_hook";

    /** What Cairn does about an event. */
    public enum Purpose {
        START,
        PROMPT,
        BEFORE_TOOL,
        /** A tool has run, and may have failed. */
        AFTER_TOOL,
        /** A tool has failed, in a host that tells the two apart. */
        FAILED_TOOL,
        /** The agent's reply, from a host whose log Cairn cannot read. */
        REPLY,
        COMPACTION,
        STOP,
        END
    }

    public boolean isAboutTools() {
        return tools != null;
    }
}
