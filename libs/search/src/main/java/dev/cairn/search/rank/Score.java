package dev.cairn.search.rank;

import dev.cairn.search.rank.Ranking.Scored;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A candidate's score while ranking builds it up. It records what each {@link Signal} contributed. Those parts always
 * add up to the total, so they explain the ranking exactly.
 */
// Every candidate of every search has a score, so the parts are in an array and not boxed in a map.
@SuppressWarnings("EnumOrdinal")
final class Score {
    private static final List<String> LABELS =
            Stream.of(Signal.values()).map(Signal::label).toList();

    private final long entryId;
    private final double[] parts = new double[LABELS.size()];
    private double total;

    Score(long entryId) {
        this.entryId = entryId;
    }

    Score add(Signal signal, double amount) {
        parts[signal.ordinal()] += amount;
        total += amount;
        return this;
    }

    /** Multiplies the total so far, and records the difference under the signal. */
    Score times(Signal signal, double factor) {
        return add(signal, total * (factor - 1));
    }

    long entryId() {
        return entryId;
    }

    double part(Signal signal) {
        return parts[signal.ordinal()];
    }

    double total() {
        return total;
    }

    Scored finish() {
        // Few searches ask for an explanation, so the map's entries are built only when it is read.
        return new Scored(entryId, total, new AbstractMap<>() {
            @Override
            public Set<Entry<String, Double>> entrySet() {
                return signals().entrySet();
            }
        });
    }

    private Map<String, Double> signals() {
        Map<String, Double> signals = new LinkedHashMap<>();
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] != 0) {
                signals.put(LABELS.get(i), parts[i]);
            }
        }
        return Collections.unmodifiableMap(signals);
    }
}
