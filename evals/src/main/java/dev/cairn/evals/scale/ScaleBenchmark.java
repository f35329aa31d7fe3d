package dev.cairn.evals.scale;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.data.BuiltInDataSets;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.measure.RecallComparison;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerProcess;
import dev.cairn.evals.scratch.ServerSetup;
import dev.cairn.evals.scratch.StandInEmbedder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures the ingest rate, the search latency in a large scope and the memory use of temporary servers. */
@Command(
        name = "scale",
        description = "Ingest rate, search time in a large scope, and memory. It starts temporary servers of its own.")
public final class ScaleBenchmark extends Benchmark {
    @Mixin
    DataOptions data;

    @Option(
            names = "--small",
            paramLabel = "N",
            description = "Passages in the smaller scope. Default: ${DEFAULT-VALUE}.")
    int small = 10_000;

    @Option(
            names = "--large",
            paramLabel = "N",
            description = "Passages in the larger scope. Default: ${DEFAULT-VALUE}.")
    int large = 100_000;

    @Option(
            names = "--scopes",
            paramLabel = "N",
            description =
                    "In place of the two scopes, fill N with 1,000 passages each, and time a search of all against one.")
    @Nullable
    Integer scopes;

    @Option(names = "--model", description = "An embedding model, as a Hugging Face id or a folder. Default: Cairn's.")
    @Nullable
    String model;

    /**
     * Holds the results of the first phase, which ingests real turns with the real embedding model. The second phase
     * builds its large synthetic archive from {@code seeds}, the passages and vectors of those turns.
     */
    private record RealRun(
            String model, IngestComparison.Result ingest, List<SyntheticArchive.Seed> seeds, long residentMib) {}

    /**
     * Holds resident memory in MiB.
     *
     * @param withModel the server that ingested the real turns, with the embedding model loaded
     * @param afterLargeArchive the server with the large archive, which gets its vectors from an endpoint and loads no
     *     model
     * @param embedderAlone a process that runs only the model. Adding this to {@code afterLargeArchive} gives an upper
     *     bound for a server that has both the large archive and the model.
     */
    record ResidentMemory(long withModel, long afterLargeArchive, long embedderAlone) {}

    record ScaleReport(
            String model,
            IngestComparison.Result ingest,
            List<ScopeGrowthScenario.Step> growth,
            double p95Ratio,
            ResidentMemory residentMib) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(small >= 1 && large > small, "--small must be at least 1, and --large above it.");
        require(scopes == null || scopes >= 1, "--scopes must be at least 1.");
        List<DataSet> corpora = data.readAtLeastOne();
        List<String> questions = corpora.stream()
                .flatMap(corpus -> data.choose(corpus.probesWithEvidence()).stream())
                .map(probe -> probe.question().text())
                .toList();
        note(
                "Ingest is of real turns with the model in process. Growth is with perturbed real vectors from a loopback");
        note("endpoint, and queries that the real model embeds; its dense recall is of the 50 nearest passages, in %.");
        return grow(ingest(corpora, progress), questions, progress);
    }

    private RealRun ingest(List<DataSet> corpora, ProgressLog progress) throws IOException {
        try (ScratchServer scratch = ServerSetup.STANDALONE.withModel(model).start()) {
            CairnClient server = scratch.admin();
            String inUse = scratch.embeddingModel();
            try (EmbedderProcess embedder = new EmbedderProcess(inUse)) {
                IngestComparison warmUp = new IngestComparison(server, embedder);
                warmUp.run(BuiltInDataSets.ENGLISH.coding(), progress);
                IngestComparison race = new IngestComparison(server, embedder);
                for (DataSet corpus : corpora) {
                    race.run(corpus, progress);
                    RecallComparison.run(
                            corpus,
                            data.choose(corpus.probesWithEvidence()),
                            List.of(CairnSearch.asShipped(server)),
                            progress);
                }
                return new RealRun(inUse, race.result(), race.seeds(), scratch.residentMebibytes());
            }
        }
    }

    private Record grow(RealRun real, List<String> questions, ProgressLog progress) throws IOException {
        SyntheticArchive archive = new SyntheticArchive(
                real.seeds(), scopes == null ? large : scopes * ScopeGrowthScenario.PASSAGES_PER_SCOPE);
        try (EmbedderProcess embedder = new EmbedderProcess(real.model());
                StandInEmbedder endpoint =
                        new StandInEmbedder(text -> archive.vectorOf(text).orElseGet(() -> embedder.embedQuery(text)));
                ScratchServer scratch =
                        ServerSetup.STANDALONE.with(endpoint.settings()).start()) {
            ScopeGrowthScenario growth = new ScopeGrowthScenario(scratch.admin(), archive, embedder, progress);
            if (scopes != null) {
                // When PostgreSQL stops using the CPU, it has finished building the HNSW index.
                return growth.measureEveryScope(
                        scopes,
                        questions,
                        () -> scratch.processes().stream()
                                .filter(process -> process.name().equals("postgres"))
                                .forEach(ServerProcess::awaitQuiet));
            }
            List<ScopeGrowthScenario.Step> steps = growth.measure(List.of(small, large), questions);
            return new ScaleReport(
                    real.model(),
                    real.ingest(),
                    steps,
                    Statistics.rounded(steps.get(1).latencyMs().p95()
                            / steps.get(0).latencyMs().p95()),
                    new ResidentMemory(real.residentMib(), scratch.residentMebibytes(), embedder.residentMebibytes()));
        }
    }
}
