package dev.cairn.evals.measure;

import dev.cairn.evals.data.DataSet.Probe;
import dev.cairn.evals.measure.Statistics.Difference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Holds the score of each memory system under comparison, on one category of benchmark questions.
 *
 * @param lead how far the first system is ahead of each of the other systems
 */
public record CategoryScores(
        String category, int questions, Map<String, Double> percent, Map<String, Difference> lead) {
    /**
     * Returns one row for each category, followed by a row for all questions.
     *
     * @param shares each system's score from 0 to 1 on each question; the first system is compared with the others
     */
    public static List<CategoryScores> of(List<Probe> probes, Map<String, List<Double>> shares) {
        List<Integer> all = IntStream.range(0, probes.size()).boxed().toList();
        List<CategoryScores> rows = new ArrayList<>();
        all.stream()
                .collect(Collectors.groupingBy(
                        at -> probes.get(at).question().category(), TreeMap::new, Collectors.toList()))
                .forEach((category, members) -> rows.add(row(category, members, shares)));
        rows.add(row("all", all, shares));
        return rows;
    }

    private static CategoryScores row(String category, List<Integer> members, Map<String, List<Double>> shares) {
        Map<String, Double> percent = new LinkedHashMap<>();
        Map<String, Difference> lead = new LinkedHashMap<>();
        List<Double> first =
                members.stream().map(shares.values().iterator().next()::get).toList();
        shares.forEach((system, all) -> {
            List<Double> own = members.stream().map(all::get).toList();
            if (!percent.isEmpty()) {
                lead.put(system, Statistics.pairedDifference(first, own));
            }
            percent.put(system, Statistics.percent(own));
        });
        return new CategoryScores(category, members.size(), percent, lead);
    }
}
