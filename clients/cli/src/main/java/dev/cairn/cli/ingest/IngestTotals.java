package dev.cairn.cli.ingest;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts what one run of {@code cairn ingest} has done, for its summary line. */
final class IngestTotals {
    enum Count {
        CONVERSATIONS("Conversations"),
        ADDED("turns added"),
        KNOWN("turns already there"),
        CONFLICTS("turns not stored, as their ids hold other content"),
        EXCLUDED("kept here by capture rules"),
        EMPTY("sub-agents' or empty logs"),
        OTHER_FILES("other files passed over"),
        FAILED("failed");

        private final String label;

        Count(String label) {
            this.label = label;
        }
    }

    private final Map<Count, Long> counts = new EnumMap<>(Map.of(Count.CONVERSATIONS, 0L));

    void add(Count count, long amount) {
        counts.merge(count, amount, Long::sum);
    }

    boolean has(Count count) {
        return counts.getOrDefault(count, 0L) > 0;
    }

    String summary() {
        return counts.entrySet().stream()
                .map(count -> count.getKey().label + ": " + count.getValue())
                .collect(Collectors.joining(", ", "", "."));
    }
}
