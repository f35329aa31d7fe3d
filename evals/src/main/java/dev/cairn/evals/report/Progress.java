package dev.cairn.evals.report;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;

/** Says on standard error how far a long step has come. */
public final class Progress {
    /** Often enough to show life, and seldom enough for a log. */
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    private final PrintWriter err;
    private Instant lastSaid = Instant.now();

    public Progress(PrintWriter err) {
        this.err = err;
    }

    public void say(String message) {
        err.println(message);
        lastSaid = Instant.now();
    }

    public void step(String what, int done, int total) {
        if (done == total || Instant.now().isAfter(lastSaid.plus(INTERVAL))) {
            say(what + " " + done + "/" + total);
        }
    }
}
