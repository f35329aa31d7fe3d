package dev.cairn.core.redact;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Counts what is redacted during one write, whichever fields it has, so that its reply can say so. */
public final class RedactionCounter {
    private static final ThreadLocal<Map<String, Integer>> COUNTS = new ThreadLocal<>();

    private RedactionCounter() {}

    /** Runs a write, and counts on this thread until it returns. A write within another adds to the outer count. */
    public static <T> T counting(Supplier<T> write) {
        if (COUNTS.get() != null) {
            return write.get();
        }
        COUNTS.set(new TreeMap<>());
        try {
            return write.get();
        } finally {
            COUNTS.remove();
        }
    }

    /** How many secrets of each kind the running write has had replaced. */
    public static Map<String, Integer> soFar() {
        Map<String, Integer> counts = COUNTS.get();
        return counts == null ? Map.of() : new TreeMap<>(counts);
    }

    static void add(String kind) {
        Map<String, Integer> counts = COUNTS.get();
        if (counts != null) {
            counts.merge(kind, 1, Integer::sum);
        }
    }
}
