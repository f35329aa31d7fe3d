package dev.cairn.evals.scale;

import dev.cairn.evals.report.Benchmark.Report;
import dev.cairn.evals.report.Table;
import java.util.List;
import java.util.Locale;

record ScaleReport(
        String model, IngestRace.Result ingest, List<Growth.Step> growth, double p95Ratio, Memory residentMib)
        implements Report {
    /**
     * The large archive's vectors come from an endpoint, so that server holds no model. With the embedder's whole
     * process added, its figure is an upper bound for one that does.
     */
    record Memory(long withModel, long afterLargeArchive, long embedderAlone) {}

    @Override
    public String text() {
        Table sizes =
                new Table(List.of("passages in scope", "loaded a second", "p50 ms", "p95 ms", "dense recall@50 (%)"));
        growth.forEach(step -> sizes.add(List.of(
                step.passages(),
                step.loadedPerSecond(),
                step.latencyMs().p50(),
                step.latencyMs().p95(),
                step.denseRecall())));
        return String.format(
                Locale.ROOT,
                """
                Ingest of %,d real turns with %s:
                  %.1f turns a second, which is %.0f%% of the embedder's own %.1f.

                Search, with perturbed real vectors from a loopback endpoint; queries are embedded by the real model:

                %s
                p95 of the larger scope is %.2f times that of the smaller.

                Resident memory of the standalone JVM:
                  %d MiB with the model loaded, after that ingest and its searches
                  %d MiB after the large archive, with no model; the embedder's own process has %d MiB
                """,
                ingest.turns(),
                model,
                ingest.cairnTurnsPerSecond(),
                ingest.percentOfEmbedder(),
                ingest.embedderTurnsPerSecond(),
                sizes,
                p95Ratio,
                residentMib.withModel(),
                residentMib.afterLargeArchive(),
                residentMib.embedderAlone());
    }
}
