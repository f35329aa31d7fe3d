package dev.cairn.search.rank;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How much of their rarer words two entries share. Rarity is counted among the entries that are compared. */
final class SharedTerms {
    /** Among a handful of entries every word would seem common. */
    private static final int FEWEST_ENTRIES = 50;

    private final Map<Long, Map<String, Double>> vectors = new HashMap<>();

    SharedTerms(Map<Long, List<String>> terms) {
        Map<String, Integer> holders = new HashMap<>();
        terms.values().forEach(held -> held.forEach(term -> holders.merge(term, 1, Integer::sum)));
        double entries = Math.max(FEWEST_ENTRIES, terms.size());
        terms.forEach((id, held) -> {
            Map<String, Double> vector = new HashMap<>();
            held.forEach(term -> vector.put(term, Math.log(1 + entries / holders.getOrDefault(term, 1))));
            double norm = Math.sqrt(vector.values().stream()
                    .mapToDouble(weight -> weight * weight)
                    .sum());
            vector.replaceAll((term, weight) -> weight / norm);
            vectors.put(id, vector);
        });
    }

    /** From 0 to 1. */
    double between(long first, long second) {
        Map<String, Double> other = vectors.getOrDefault(second, Map.of());
        return vectors.getOrDefault(first, Map.of()).entrySet().stream()
                .mapToDouble(term -> term.getValue() * other.getOrDefault(term.getKey(), 0.0))
                .sum();
    }
}
