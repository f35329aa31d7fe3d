package dev.cairn.evals.report;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Says on standard error how far a long step has come. */
public final class ProgressLog {
    /** Often enough to show life, and seldom enough for a log. */
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    private final PrintWriter err;
    private Instant lastSaid = Instant.now();

    public ProgressLog(PrintWriter err) {
        this.err = err;
    }

    public void say(String message) {
        err.println(message);
        lastSaid = Instant.now();
    }

    /** Maps the items in order, and says how far it has come. */
    public <T, R> List<R> each(String what, List<T> items, Function<T, R> work) {
        List<R> results = new ArrayList<>();
        for (T item : items) {
            results.add(work.apply(item));
            step(what, results.size(), items.size());
        }
        return results;
    }

    public void step(String what, int done, int total) {
        if (done == total || Instant.now().isAfter(lastSaid.plus(INTERVAL))) {
            say(what + " " + done + "/" + total);
        }
    }
}
