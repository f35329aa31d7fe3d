package dev.cairn.search;

import java.util.List;

/** Memories that bear on a message, the strongest first. Finding them does not count as using them. */
public record Reminders(List<Hit.OfMemory> memories) {
    /** A reminder shows no more of a memory than this, since it comes unasked. */
    public static final int TEXT_CHARS = 1000;

    /** A rule is never cut, so it may be longer. Beyond this, a pointer stands for it. */
    public static final int RULE_CHARS = 4000;
}
