package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import java.time.Duration;

/** Sleeping, for code that has nothing to do about an interruption but end. */
public final class Pause {
    private Pause() {}

    public static void of(Duration duration) {
        try {
            Thread.sleep(Math.max(0, duration.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CairnException.unavailable("interrupted", "The run was interrupted.");
        }
    }
}
