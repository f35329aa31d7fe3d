package dev.cairn.cli.hook;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Ends the process on time with exit code 0, whatever it is waiting for: its input, a name server or a reply. */
final class HookDeadline implements Runnable {
    static final Duration USUAL = Duration.ofSeconds(2);
    static final Duration WHILE_JUDGING = Duration.ofSeconds(8);

    /** The part of a limit that goes on starting the JVM, before this clock runs, and on ending it. */
    private static final Duration OVERHEAD = Duration.ofMillis(500);

    private final long start = System.nanoTime();
    private final Thread watcher = new Thread(this, "deadline");
    private volatile long allowedNanos = USUAL.minus(OVERHEAD).toNanos();
    private volatile @Nullable HookReply delivery;

    void watch() {
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Takes the limit from a setting such as {@code 8s} or {@code 2500ms}. It counts from the hook's start. */
    void allow(Settings settings, String setting, Duration usual) {
        String given = settings.get(setting).orElse(null);
        Duration limit = given == null ? usual : parse(setting, given);
        allowedNanos = Math.max(limit.minus(OVERHEAD).toNanos(), limit.toNanos() / 2);
        LockSupport.unpark(watcher);
    }

    Duration left() {
        return Duration.ofNanos(allowedNanos - (System.nanoTime() - start));
    }

    /** What to print at the end, whenever that comes. */
    void offer(HookReply latest) {
        delivery = latest;
    }

    /** Halts, since a hook has nothing to tidy up and an orderly exit would wait for blocked threads. */
    synchronized void finish() {
        try {
            HookReply latest = delivery;
            if (latest != null) {
                latest.print();
            }
        } catch (IOException unrecorded) {
            System.err.println(
                    "cairn hook: what was shown could not be noted, and may come again. Run `cairn doctor`.");
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    @Override
    public void run() {
        for (Duration left = left(); !left.isNegative(); left = left()) {
            LockSupport.parkNanos(left.toNanos());
        }
        finish();
    }

    private static Duration parse(String setting, String text) {
        if (!text.matches("\\d{1,6}(\\.\\d{1,3})?(ms|s)?")) {
            throw CairnException.invalid("invalid_setting", setting + " must be a time such as 8s or 2500ms.");
        }
        double number = Double.parseDouble(text.replace("m", "").replace("s", ""));
        return Duration.ofMillis((long) (text.endsWith("ms") ? number : number * 1000));
    }
}
