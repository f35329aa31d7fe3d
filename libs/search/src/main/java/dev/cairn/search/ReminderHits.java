package dev.cairn.search;

import java.util.List;

/**
 * The memories that an agent may need to be reminded of before it acts on a message, the best match first. Finding a
 * memory here is not recorded in its usage statistics.
 */
public record ReminderHits(List<Hit.OfMemory> memories) {
    /** A reminder shows at most this many characters of a memory, since the agent did not ask for it. */
    public static final int TEXT_CHARS = 1000;

    /**
     * The most characters for a rule (a constraint, decision or preference). A reminder never cuts a rule short, so it
     * replaces a longer one with a reference to the memory.
     */
    public static final int RULE_CHARS = 4000;
}
