package dev.cairn.cli.hook;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Ends a hook on time, whatever it is waiting for: its input, a DNS lookup or the server's reply. */
final class HookDeadline {
    static final Duration DEFAULT = Duration.ofSeconds(2);
    static final Duration FOR_TOOL_CALL = Duration.ofMillis(1500);
    static final Duration WHILE_JUDGING = Duration.ofSeconds(8);

    /** The time that is reserved for starting and ending the JVM, which this class cannot measure. */
    private static final Duration OVERHEAD = Duration.ofMillis(500);

    private final long start = System.nanoTime();
    private final Thread waiting = Thread.currentThread();
    private volatile long allowedNanos = DEFAULT.minus(OVERHEAD).toNanos();
    private volatile boolean done;
    private volatile @Nullable HookOutput delivery;

    /**
     * Sets the time limit, counted from the hook's start. It is the named setting's value, such as {@code 8s} or {@code
     * 2500ms}, or {@code usual} if that is not set.
     */
    void allow(Settings settings, String setting, Duration usual) {
        String given = settings.get(setting).orElse(null);
        Duration limit = given == null ? usual : parse(setting, given);
        allowedNanos = Math.max(limit.minus(OVERHEAD).toNanos(), limit.toNanos() / 2);
        LockSupport.unpark(waiting);
    }

    Duration left() {
        return Duration.ofNanos(allowedNanos - (System.nanoTime() - start));
    }

    /** Sets what is printed when the hook finishes or times out, replacing any earlier output. */
    void offer(HookOutput latest) {
        delivery = latest;
    }

    void finish() {
        done = true;
        LockSupport.unpark(waiting);
    }

    /** Waits until the work is finished or the time is up, and prints the last output given to {@link #offer}. */
    void deliver(PrintStream out) {
        for (Duration left = left(); !done && !left.isNegative(); left = left()) {
            LockSupport.parkNanos(left.toNanos());
        }
        try {
            HookOutput latest = delivery;
            if (latest != null) {
                latest.print(out);
            }
        } catch (IOException unrecorded) {
            System.err.println(
                    "cairn hook: what was shown could not be noted, and may come again. Run `cairn doctor`.");
        }
    }

    private static Duration parse(String setting, String text) {
        if (!text.matches("\\d{1,6}(\\.\\d{1,3})?(ms|s)?")) {
            throw CairnException.invalid("invalid_setting", setting + " must be a time such as 8s or 2500ms.");
        }
        double number = Double.parseDouble(text.replace("m", "").replace("s", ""));
        return Duration.ofMillis((long) (text.endsWith("ms") ? number : number * 1000));
    }
}
