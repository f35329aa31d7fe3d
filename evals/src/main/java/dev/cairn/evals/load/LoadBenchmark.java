package dev.cairn.evals.load;

import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.ServerSetup;
import dev.cairn.evals.scratch.StandInEmbedder;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures throughput, latency and memory use on temporary servers, in the load scenarios that the user selects. */
@Command(
        name = "load",
        description = "Throughput, latency and memory under many clients. It starts temporary servers of its own.")
public final class LoadBenchmark extends Benchmark {
    private static final List<String> PARTS = List.of("clients", "stall", "workers", "growth", "sizes", "users");
    private static final Map<String, String> TARGETS = Map.of(
            "users",
            "With 10,000 end users against 10, the target is ratios of at most 1.2, and no more idle work.",
            "stall",
            "With the LLM stalled, the target is a p95 ratio of at most 1.5.",
            "workers",
            "With two workers, the target is a speed-up of at least 1.7.",
            "sizes",
            "Work in step with a request's size gives ratios of at most about 10, and quadratic work 100.");

    @Parameters(
            paramLabel = "PART",
            description =
                    "clients (mixed reads and writes), stall (writes while the LLM hangs), workers (two ingest workers against one), growth (search as the server fills), sizes (one request as it grows), users (an application's end users, 100 turns each). Default: the first three.")
    List<String> parts = List.of("clients", "stall", "workers");

    @Option(
            names = "--clients",
            split = ",",
            paramLabel = "N",
            description = "The numbers of clients. Default: 1,16,64.")
    List<Integer> clients = List.of(1, 16, 64);

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "How long they run, in all. Default: ${DEFAULT-VALUE}.")
    int seconds = 600;

    @Option(names = "--passages", paramLabel = "N", description = "How far growth goes. Default: ${DEFAULT-VALUE}.")
    int passages = 1_000_000;

    @Option(names = "--users", paramLabel = "N", description = "How many end users. Default: ${DEFAULT-VALUE}.")
    int users = 10_000;

    @Option(
            names = "--cluster",
            description = "Measure a cluster, not a standalone server. The workers part always does.")
    boolean cluster;

    @Option(
            names = "--model",
            description =
                    "Embed with this model, a Hugging Face id or a folder. Default: a loopback endpoint that hashes words.")
    @Nullable
    String model;

    /** Holds each scenario's results. The results of a scenario that was not selected are empty or null. */
    record LoadReport(
            String conditions,
            List<MixedClientsScenario.Level> clients,
            @Nullable StalledLlmScenario stall,
            @Nullable TwoWorkersScenario workers,
            List<ManyScopesScenario.Step> growth,
            List<InputSizesScenario.Growth> sizes,
            @Nullable EndUsersScenario users) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(PARTS.containsAll(parts), "The parts are " + String.join(", ", PARTS) + ".");
        require(seconds >= 1 && Collections.min(clients) >= 1, "--seconds and --clients must be at least 1.");
        require(passages >= ManyScopesScenario.ROUND, "--passages must be at least " + ManyScopesScenario.ROUND + ".");
        require(users > EndUsersScenario.FEW, "--users must be more than " + EndUsersScenario.FEW + ".");
        parts.stream().map(TARGETS::get).filter(Objects::nonNull).forEach(this::note);
        try (StandInEmbedder embedder = StandInEmbedder.hashingWords()) {
            ServerSetup setup =
                    new ServerSetup(cluster, model == null ? embedder.settings() : Map.of()).withModel(model);
            return new LoadReport(
                    model == null ? StandInEmbedder.HASHED_NOTICE : "Vectors came from " + model + ".",
                    parts.contains("clients")
                            ? MixedClientsScenario.measure(setup, clients, Duration.ofSeconds(seconds), progress)
                            : List.of(),
                    parts.contains("stall") ? StalledLlmScenario.measure(setup, progress) : null,
                    parts.contains("workers") ? TwoWorkersScenario.measure(setup, progress) : null,
                    parts.contains("growth") ? ManyScopesScenario.measure(setup, passages, progress) : List.of(),
                    parts.contains("sizes") ? InputSizesScenario.measure(setup, progress) : List.of(),
                    parts.contains("users") ? EndUsersScenario.measure(setup, users, progress) : null);
        }
    }
}
