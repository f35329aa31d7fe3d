package dev.cairn.store.jobs;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The priorities of work that someone is waiting for. Lower numbers run first, and all other work has 0 or more. */
public final class JobPriority {
    /** The priority of writing a memory and of erasing. */
    public static final int IMMEDIATE = -100;

    /** The least urgent priority for indexing the turns of an ongoing conversation. See {@link #ofTurns}. */
    public static final int FRESH = -1;

    private static final int HISTORY = 0;
    private static final int FRESH_CHARS = 64 << 10;
    private static final Duration FRESH_AGE = Duration.ofDays(1);

    private JobPriority() {}

    /**
     * Returns the priority for indexing new turns. Shorter text goes first, and old or very long conversations go last.
     */
    public static int ofTurns(List<RedactedTurn> added) {
        long chars =
                added.stream().mapToLong(turn -> turn.text().text().length()).sum();
        Instant recently = Instant.now().minus(FRESH_AGE);
        if (chars > FRESH_CHARS
                || (chars > 0 && added.stream().allMatch(turn -> turn.at().isBefore(recently)))) {
            return HISTORY;
        }
        return FRESH - (Long.numberOfLeadingZeros(chars) - Long.numberOfLeadingZeros(FRESH_CHARS));
    }

    static int of(NewJob work) {
        return switch (work.stage()) {
            case WRITING, ERASING, RESOLVING -> IMMEDIATE;
            default -> work.priority();
        };
    }
}
