package dev.cairn.search;

import java.util.List;

/**
 * The memories that may become reminders for a message, the strongest first. Finding them does not count as using them.
 */
public record ReminderHits(List<Hit.OfMemory> memories) {
    /** A reminder shows at most this many characters of a memory, since the agent did not ask for it. */
    public static final int TEXT_CHARS = 1000;

    /** The limit for a rule, which is never cut. A longer rule is replaced by a short reference to it. */
    public static final int RULE_CHARS = 4000;
}
