package dev.cairn.search.rank;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures how many rare words two entries share. Rarity is counted among the entries that are compared. */
final class TermSimilarity {
    /** Rarity is computed as if there were at least this many entries, since in a handful every word seems common. */
    private static final int MIN_ENTRIES = 50;

    private final Map<Long, List<String>> terms;
    private final Map<String, Integer> frequencies = new HashMap<>();
    private final Map<Long, Map<String, Double>> vectors = new HashMap<>();

    TermSimilarity(Map<Long, List<String>> terms) {
        this.terms = terms;
        terms.values().forEach(own -> own.forEach(term -> frequencies.merge(term, 1, Integer::sum)));
    }

    /** Returns the cosine of the two entries' rarity-weighted terms, from 0 to 1. */
    double between(long first, long second) {
        Map<String, Double> other = vectors.computeIfAbsent(second, this::vector);
        double sum = 0;
        for (Map.Entry<String, Double> term :
                vectors.computeIfAbsent(first, this::vector).entrySet()) {
            Double weight = other.get(term.getKey());
            sum += weight == null ? 0 : weight * term.getValue();
        }
        return sum;
    }

    private Map<String, Double> vector(long entryId) {
        double entries = Math.max(MIN_ENTRIES, terms.size());
        Map<String, Double> vector = new HashMap<>();
        double squares = 0;
        for (String term : terms.getOrDefault(entryId, List.of())) {
            double weight = Math.log(1 + entries / frequencies.getOrDefault(term, 1));
            vector.put(term, weight);
            squares += weight * weight;
        }
        double norm = Math.sqrt(squares);
        vector.replaceAll((term, weight) -> weight / norm);
        return vector;
    }
}
