package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import java.time.Duration;

/** Sleeps for a given time, and turns an interruption into an unchecked exception that ends the run. */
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
