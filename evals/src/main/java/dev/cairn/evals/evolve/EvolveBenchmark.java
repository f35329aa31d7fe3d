package dev.cairn.evals.evolve;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.evolve.EvolveMeasurement.Tally;
import dev.cairn.evals.evolve.SyntheticMemories.Group;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerSetup;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Measures an evolve run (Cairn's automatic tidying of a scope) on synthetic memories: which duplicates it merges,
 * which memories it keeps and how long it takes.
 */
@Command(
        name = "evolve",
        description = "What an evolve run merges, keeps and costs, on planted data. It starts a temporary server.")
public final class EvolveBenchmark extends Benchmark {
    /**
     * The lowest value of {@code --memories}. The benchmark also times sets of memories a tenth of that size, and each
     * of those must still contain a duplicate.
     */
    private static final int MIN_MEMORIES = 500;

    @Option(names = "--memories", paramLabel = "N", description = "Size of the store. Default: ${DEFAULT-VALUE}.")
    int memories = 10_000;

    @Option(names = "--seed", description = "Seeds the planted data. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--model", description = "An embedding model, as a Hugging Face id or a folder. Default: Cairn's.")
    @Nullable
    String model;

    /**
     * Reports what an evolve run did to the large store (the full set of synthetic memories), and its time compared
     * with runs on small stores, which are a tenth of the size.
     *
     * @param smallSeconds the times of the two runs on small stores, made just before and just after the large run
     */
    record EvolveReport(
            String vectors,
            double duplicatesMergedPercent,
            int nearMissesMerged,
            double timeRatio,
            List<Double> smallSeconds,
            EvolveMeasurement.Result large) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(
                memories >= MIN_MEMORIES && memories <= SyntheticMemories.capacity(),
                "--memories must be from " + MIN_MEMORIES + " to " + SyntheticMemories.capacity() + ".");
        try (ScratchServer server = ServerSetup.STANDALONE
                .withModel(model)
                .with(Map.of("CAIRN_EVOLVE_EVERY", "off"))
                .start()) {
            String vectors = server.embeddingModel();
            CairnClient api = server.admin();
            small(api, 1, progress).measure();
            // The run above only warms up the server. Load the two small sets of memories and the large one before
            // timing any, so that the timed runs follow each other directly.
            EvolveMeasurement before = small(api, 2, progress);
            EvolveMeasurement after = small(api, 3, progress);
            EvolveMeasurement large =
                    new EvolveMeasurement(api, SyntheticMemories.of(memories, seed), "large", progress).load();
            double first = before.measure().seconds();
            EvolveMeasurement.Result result = large.measure();
            double last = after.measure().seconds();
            note("There was no LLM. The time ratio is of the large store's run to those on a tenth of it.");
            note("Unchanged seconds are of a second run, with nothing new. Stray merges joined unrelated memories.");
            return new EvolveReport(
                    vectors,
                    100.0 * result.sum(Group.DUPLICATE, Tally::merged) / result.sum(Group.DUPLICATE, Tally::planted),
                    result.sum(Group.NEAR_MISS, Tally::merged),
                    2 * result.seconds() / (first + last),
                    List.of(first, last),
                    result);
        }
    }

    private EvolveMeasurement small(CairnClient api, int number, ProgressLog progress) {
        return new EvolveMeasurement(
                        api, SyntheticMemories.of(memories / 10, seed + number), "small-" + number, progress)
                .load();
    }
}
