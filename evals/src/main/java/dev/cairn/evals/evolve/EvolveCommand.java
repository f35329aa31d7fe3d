package dev.cairn.evals.evolve;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.scratch.ScratchServer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "evolve",
        description = "What an evolve run merges, keeps and costs, on planted data. It starts a temporary server.")
public final class EvolveCommand extends Benchmark {
    /** A tenth of this still holds a duplicate. */
    private static final int MIN_MEMORIES = 500;

    @Option(names = "--memories", paramLabel = "N", description = "Size of the store. Default: ${DEFAULT-VALUE}.")
    int memories = 10_000;

    @Option(names = "--seed", description = "Seeds the planted data. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--model", description = "An embedding model, as a Hugging Face id or a folder. Default: Cairn's.")
    @Nullable
    String model;

    @Override
    protected Report measure(Progress progress) {
        if (memories < MIN_MEMORIES || memories > PlantedStore.capacity()) {
            throw CairnException.invalid(
                    "invalid_size", "--memories must be from " + MIN_MEMORIES + " to " + PlantedStore.capacity() + ".");
        }
        Map<String, String> settings = new HashMap<>(Map.of("CAIRN_EVOLVE_EVERY", "off"));
        if (model != null) {
            settings.put("CAIRN_EMBEDDING_MODEL", model);
        }
        try (ScratchServer scratch = ScratchServer.start(settings)) {
            String vectors = scratch.api()
                    .embeddingModel()
                    .orElseThrow(() -> CairnException.unavailable("no_embedder", "The embedding model did not load."));
            JsonService api = scratch.http();
            small(api, 1, progress).measure();
            // All are loaded first, so that the three timed runs follow each other on a warm server.
            Round before = small(api, 2, progress);
            Round after = small(api, 3, progress);
            Round large = new Round(api, PlantedStore.of(memories, seed), "large", progress).load();
            double first = before.measure().seconds();
            Round.Result result = large.measure();
            return EvolveReport.of(
                    vectors, result, List.of(first, after.measure().seconds()));
        }
    }

    private Round small(JsonService api, int number, Progress progress) {
        return new Round(api, PlantedStore.of(memories / 10, seed + number), "small-" + number, progress).load();
    }
}
