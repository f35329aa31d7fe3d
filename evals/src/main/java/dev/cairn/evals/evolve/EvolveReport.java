package dev.cairn.evals.evolve;

import dev.cairn.evals.evolve.PlantedStore.Group;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Table;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;

/**
 * What a run did to the large store, and how long it took beside stores a tenth its size.
 *
 * @param smallSeconds of the small stores' runs, just before and just after the large one's
 */
record EvolveReport(
        String vectors,
        double duplicatesMergedPercent,
        int nearMissesMerged,
        double timeRatio,
        List<Double> smallSeconds,
        Round.Result large)
        implements Benchmark.Report {

    static EvolveReport of(String vectors, Round.Result large, List<Double> smallSeconds) {
        return new EvolveReport(
                vectors,
                100.0
                        * sum(large, Group.DUPLICATE, Round.Tally::merged)
                        / sum(large, Group.DUPLICATE, Round.Tally::planted),
                sum(large, Group.NEAR_MISS, Round.Tally::merged),
                large.seconds()
                        / smallSeconds.stream()
                                .mapToDouble(seconds -> seconds)
                                .average()
                                .orElseThrow(),
                smallSeconds,
                large);
    }

    @Override
    public String text() {
        Table forms = new Table(
                List.of("Planted", "Form", "Count", "Merged", "Waiting", "Flagged", "Lowered", "Found before"));
        large.forms()
                .forEach(tally -> forms.add(List.of(
                        tally.group().label(),
                        tally.form().label(),
                        tally.planted(),
                        tally.merged(),
                        tally.waiting(),
                        tally.flagged(),
                        tally.lowered(),
                        tally.found())));
        return String.format(
                Locale.ROOT,
                """
                %d memories, no LLM. Vectors: %s.

                %s
                Duplicates merged: %.1f%%. Near misses merged: %d. Merges of unrelated memories: %d.
                Questions answered in the first 10 hits: %d of %d before, %d after.
                Proposals: %s
                The run took %.1f s, which is %.1f times as long as on a tenth of the store (%.1f s before it, %.1f s after).
                A second run, with nothing new, took %.1f s.
                """,
                large.memories(),
                vectors,
                forms,
                duplicatesMergedPercent,
                nearMissesMerged,
                large.strayMerges(),
                large.foundBefore(),
                large.questions(),
                large.foundAfter(),
                large.proposals(),
                large.seconds(),
                timeRatio,
                smallSeconds.get(0),
                smallSeconds.get(1),
                large.unchangedSeconds());
    }

    private static int sum(Round.Result result, Group group, ToIntFunction<Round.Tally> count) {
        return result.forms().stream()
                .filter(tally -> tally.group() == group)
                .mapToInt(count)
                .sum();
    }
}
