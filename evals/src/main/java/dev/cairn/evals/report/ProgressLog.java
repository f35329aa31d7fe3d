package dev.cairn.evals.report;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Prints the progress of long-running steps to standard error. */
public final class ProgressLog {
    /** Progress is printed at this interval, which shows that the run is alive without flooding a log. */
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

    /** Applies {@code work} to each item in order, prints the progress and returns the results. */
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
