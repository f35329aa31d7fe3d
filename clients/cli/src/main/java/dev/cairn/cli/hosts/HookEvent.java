package dev.cairn.cli.hosts;

/**
 * An event that a host calls {@code cairn hook} for.
 *
 * @param name the host's own word for it
 * @param timeoutSeconds after which the host should give up; the hook itself ends far sooner
 */
public record HookEvent(String name, Purpose purpose, int timeoutSeconds) {
    /** What Cairn does about an event. */
    public enum Purpose {
        START,
        PROMPT,
        /** The agent's reply, from a host whose log Cairn cannot read. */
        REPLY,
        COMPACTION,
        STOP,
        END
    }
}
