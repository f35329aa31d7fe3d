package dev.cairn.embedded.host;

import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Prints progress messages as whole lines, which read as well in a CI log as in a terminal. */
public final class ProgressPrinter {
    /** A line is printed this often during a long step, so that it does not look like a hang. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    /** A piece of work that may fail on I/O or be interrupted. */
    public interface Step<T> {
        T run() throws IOException, InterruptedException;
    }

    private final PrintStream out;

    public ProgressPrinter(PrintStream out) {
        this.out = out;
    }

    public void say(String line) {
        out.println(line);
    }

    /** Announces a step, and shows that it is still under way for as long as it takes. */
    public <T> T during(String title, Step<T> step) throws IOException, InterruptedException {
        say(title);
        return quietly(step);
    }

    /** Runs a step, and prints nothing unless it takes long. */
    public <T> T quietly(Step<T> step) throws IOException, InterruptedException {
        long start = System.nanoTime();
        ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
        Future<?> heartbeat = clock.scheduleAtFixedRate(
                () -> say("  still working (" + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) + " s)"),
                HEARTBEAT.toSeconds(),
                HEARTBEAT.toSeconds(),
                TimeUnit.SECONDS);
        try {
            return step.run();
        } finally {
            heartbeat.cancel(false);
            clock.shutdown();
        }
    }
}
