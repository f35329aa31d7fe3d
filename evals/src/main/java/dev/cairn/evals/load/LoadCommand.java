package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.scratch.HashedEmbedder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description = "Throughput, latency and memory under many clients. It starts temporary servers of its own.")
public final class LoadCommand extends Benchmark {
    private static final List<String> PARTS = List.of("clients", "stall", "workers", "growth", "sizes");

    @Parameters(
            paramLabel = "PART",
            description =
                    "clients (mixed reads and writes), stall (writes while the LLM hangs), workers (two ingest workers against one), growth (search as the server fills), sizes (one request as it grows). Default: the first three.")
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

    @Override
    protected Report measure(Progress progress) {
        if (!PARTS.containsAll(parts)) {
            throw CairnException.invalid("invalid_option", "The parts are " + String.join(", ", PARTS) + ".");
        }
        if (seconds < 1 || clients.stream().anyMatch(count -> count < 1) || passages < ManyScopes.ROUND) {
            throw CairnException.invalid(
                    "invalid_option",
                    "--seconds and --clients must be at least 1, and --passages at least " + ManyScopes.ROUND + ".");
        }
        try (HashedEmbedder embedder = new HashedEmbedder()) {
            Bench bench =
                    new Bench(cluster, model == null ? embedder.settings() : Map.of("CAIRN_EMBEDDING_MODEL", model));
            return new LoadReport(
                    model == null ? HashedEmbedder.NOTICE : "Vectors came from " + model + ".",
                    parts.contains("clients")
                            ? MixedClients.measure(bench, clients, Duration.ofSeconds(seconds), progress)
                            : List.of(),
                    parts.contains("stall") ? StalledLlm.measure(bench, progress) : null,
                    parts.contains("workers") ? TwoWorkers.measure(bench, progress) : null,
                    parts.contains("growth") ? ManyScopes.measure(bench, passages, progress) : List.of(),
                    parts.contains("sizes") ? InputSizes.measure(bench, progress) : List.of());
        }
    }
}
