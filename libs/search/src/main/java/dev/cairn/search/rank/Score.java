package dev.cairn.search.rank;

import dev.cairn.search.rank.Ranking.Scored;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A score in the making. Its parts always add up to its total, so the explanation cannot drift from the ranking. */
final class Score {
    private final long entryId;
    private final Map<Signal, Double> parts = new EnumMap<>(Signal.class);
    private double total;

    Score(long entryId) {
        this.entryId = entryId;
    }

    Score add(Signal signal, double amount) {
        if (amount != 0) {
            parts.merge(signal, amount, Double::sum);
            total += amount;
        }
        return this;
    }

    /** Multiplies the total so far, and books the difference to the signal. */
    Score times(Signal signal, double factor) {
        return add(signal, total * (factor - 1));
    }

    long entryId() {
        return entryId;
    }

    double part(Signal signal) {
        return parts.getOrDefault(signal, 0.0);
    }

    double total() {
        return total;
    }

    Scored finish() {
        Map<String, Double> signals = new LinkedHashMap<>();
        parts.forEach((signal, amount) -> signals.put(signal.label(), amount));
        return new Scored(entryId, total, Collections.unmodifiableMap(signals));
    }
}
