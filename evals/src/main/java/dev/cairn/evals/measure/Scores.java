package dev.cairn.evals.measure;

import dev.cairn.evals.measure.Statistics.Difference;
import dev.cairn.evals.report.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * How each system scored on the questions of one category.
 *
 * @param lead how far the first system is ahead of each other one
 */
public record Scores(String category, int questions, Map<String, Double> percent, Map<String, Difference> lead) {
    public static final String ALL = "all";

    /**
     * One row for each category, then one for all of them.
     *
     * @param categories of each question
     * @param shares for each system, in order, its score from 0 to 1 on each question
     */
    public static List<Scores> byCategory(List<String> categories, Map<String, double[]> shares) {
        List<Scores> rows = new ArrayList<>();
        for (String category : new TreeSet<>(categories)) {
            int[] members = IntStream.range(0, categories.size())
                    .filter(question -> categories.get(question).equals(category))
                    .toArray();
            rows.add(of(category, members, shares));
        }
        rows.add(of(ALL, IntStream.range(0, categories.size()).toArray(), shares));
        return rows;
    }

    public static Table table(List<Scores> rows) {
        List<String> header = new ArrayList<>(List.of("category", "questions"));
        header.addAll(rows.get(0).percent().keySet());
        rows.get(0).lead().keySet().forEach(other -> header.add("lead over " + other + " [95% CI]"));
        Table table = new Table(header);
        for (Scores row : rows) {
            List<Object> cells = new ArrayList<>(List.of(row.category(), row.questions()));
            cells.addAll(row.percent().values());
            cells.addAll(row.lead().values());
            table.add(cells);
        }
        return table;
    }

    private static Scores of(String category, int[] members, Map<String, double[]> shares) {
        Map<String, Double> percent = new LinkedHashMap<>();
        Map<String, Difference> lead = new LinkedHashMap<>();
        double[] first = pick(shares.values().iterator().next(), members);
        shares.forEach((system, all) -> {
            double[] own = pick(all, members);
            if (!percent.isEmpty()) {
                lead.put(system, Statistics.pairedDifference(first, own));
            }
            percent.put(system, Statistics.percent(own));
        });
        return new Scores(category, members.length, percent, lead);
    }

    private static double[] pick(double[] values, int[] members) {
        return IntStream.of(members).mapToDouble(member -> values[member]).toArray();
    }
}
