package dev.cairn.evals.scale;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.data.CodingSet;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.data.Language;
import dev.cairn.evals.http.LoopbackService;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Trial;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.scratch.Checkout;
import dev.cairn.evals.scratch.ScratchServer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "scale",
        description = "Ingest rate, search time in a large scope, and memory. It starts temporary servers of its own.")
public final class ScaleCommand extends Benchmark {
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

    @Option(names = "--model", description = "An embedding model, as a Hugging Face id or a folder. Default: Cairn's.")
    @Nullable
    String model;

    /** What the run with the model in process leaves for the run with the large archive. */
    private record RealRun(
            String model, IngestRace.Result ingest, List<SyntheticArchive.Seed> seeds, long residentMib) {}

    @Override
    protected Report measure(Progress progress) {
        if (small < 1 || large <= small) {
            throw CairnException.invalid("invalid_sizes", "--small must be at least 1, and --large above it.");
        }
        List<Corpus> corpora = data.readAtLeastOne();
        List<String> questions = corpora.stream()
                .flatMap(corpus -> data.choose(corpus.probesWithEvidence()).stream())
                .map(probe -> probe.question().text())
                .toList();
        Checkout checkout = Checkout.ofLauncher();
        return grow(checkout, ingest(checkout, corpora, progress), questions, progress);
    }

    private RealRun ingest(Checkout checkout, List<Corpus> corpora, Progress progress) {
        Map<String, String> settings = model == null ? Map.of() : Map.of("CAIRN_EMBEDDING_MODEL", model);
        try (ScratchServer scratch = ScratchServer.start(settings)) {
            CairnServer server = scratch.api();
            String inUse = server.embeddingModel()
                    .orElseThrow(() -> CairnException.unavailable("no_embedder", "The embedding model did not load."));
            try (EmbedderProcess embedder = new EmbedderProcess(checkout, inUse)) {
                IngestRace warmUp = new IngestRace(server, embedder);
                warmUp.run(CodingSet.in(Language.ENGLISH), progress);
                IngestRace race = new IngestRace(server, embedder);
                for (Corpus corpus : corpora) {
                    race.run(corpus, progress);
                    Trial.run(
                            corpus,
                            data.choose(corpus.probesWithEvidence()),
                            List.of(CairnSearch.asShipped(server)),
                            progress);
                }
                return new RealRun(inUse, race.result(), race.seeds(), scratch.residentMebibytes());
            }
        }
    }

    private Report grow(Checkout checkout, RealRun real, List<String> questions, Progress progress) {
        SyntheticArchive archive = new SyntheticArchive(real.seeds(), large);
        try (EmbedderProcess embedder = new EmbedderProcess(checkout, real.model());
                LoopbackService endpoint =
                        new LoopbackService("/embeddings", new SyntheticEndpoint(archive, embedder));
                ScratchServer scratch = ScratchServer.start(Map.of(
                        "CAIRN_EMBEDDING_BASE_URL", endpoint.url().toString(), "CAIRN_EMBEDDING_MODEL", "synthetic"))) {
            List<Growth.Step> steps =
                    new Growth(scratch.api(), archive, embedder, progress).measure(List.of(small, large), questions);
            return new ScaleReport(
                    real.model(),
                    real.ingest(),
                    steps,
                    Statistics.rounded(steps.get(1).latencyMs().p95()
                            / steps.get(0).latencyMs().p95()),
                    new ScaleReport.Memory(
                            real.residentMib(), scratch.residentMebibytes(), embedder.residentMebibytes()));
        }
    }
}
