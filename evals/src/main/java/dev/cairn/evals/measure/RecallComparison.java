package dev.cairn.evals.measure;

import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.DataSet.Probe;
import dev.cairn.evals.measure.SearchSystem.Hit;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.report.ProgressLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Asks several search systems the same questions, and compares their recall and latency.
 *
 * @param shares each system's recall from 0 to 1 on each question
 */
public record RecallComparison(Result result, Map<String, List<Double>> shares) {
    public record Result(
            String dataSet,
            int conversations,
            int turns,
            int budgetChars,
            List<CategoryScores> recall,
            Map<String, Latency> latencyMs) {}

    private record Search(double recall, double millis) {}

    public static RecallComparison run(
            DataSet set, List<Probe> probes, List<? extends SearchSystem> systems, ProgressLog progress) {
        List<List<Search>> searches = new InterleavedRounds(
                        set.name() + ": questions asked", 0, probes.size(), progress)
                .run(systems, (system, question) -> ask(system, probes.get(question), set.budgetChars()));
        Map<String, List<Double>> shares = new LinkedHashMap<>();
        Map<String, Latency> latency = new LinkedHashMap<>();
        for (int system = 0; system < systems.size(); system++) {
            String name = systems.get(system).name();
            shares.put(name, searches.get(system).stream().map(Search::recall).toList());
            latency.put(
                    name,
                    Latency.of(searches.get(system).stream().map(Search::millis).toList()));
        }
        List<CategoryScores> recall = CategoryScores.of(probes, shares);
        return new RecallComparison(
                new Result(set.name(), set.conversations().size(), set.turnCount(), set.budgetChars(), recall, latency),
                shares);
    }

    public List<Double> sharesOf(SearchSystem system) {
        return Objects.requireNonNull(shares.get(system.name()));
    }

    private static Search ask(SearchSystem system, Probe probe, int budgetChars) {
        Stopwatch watch = new Stopwatch();
        List<Hit> hits = system.search(probe.conversation(), probe.question().text(), budgetChars);
        double millis = watch.millis();
        return new Search(EvidenceRecall.of(probe, hits, budgetChars), millis);
    }
}
