package dev.cairn.core.redact;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Counts the secrets that are redacted during one write, across all its fields, so that the reply can report them. */
public final class RedactionCounter {
    private static final ThreadLocal<Map<String, Integer>> COUNTS = new ThreadLocal<>();

    private RedactionCounter() {}

    /** Runs a write, and counts this thread's redactions until it returns. A nested write adds to the outer count. */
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

    /** Returns how many secrets of each kind have been redacted in the current write. */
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
