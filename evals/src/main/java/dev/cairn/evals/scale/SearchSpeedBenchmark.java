package dev.cairn.evals.scale;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.DataSet.Probe;
import dev.cairn.evals.measure.InterleavedRounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerSetup;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares this build's search latency, search throughput and idle memory use with those of another build. */
@Command(
        name = "search",
        description =
                "Search time, searches a second and memory, beside another build. It starts temporary servers of its own.")
public final class SearchSpeedBenchmark extends Benchmark {
    /**
     * The number of timed rounds, which follow one warm-up round. In each round the clients together ask every question
     * once.
     */
    private static final int ROUNDS = 5;

    @Mixin
    DataOptions data;

    @Option(
            names = "--beside",
            paramLabel = "FOLDER",
            required = true,
            description = "A built checkout to compare with.")
    Path beside = Path.of("");

    @Option(names = "--clients", paramLabel = "N", description = "How many search at once. Default: ${DEFAULT-VALUE}.")
    int clients = 16;

    @Option(
            names = "--idle",
            paramLabel = "SECONDS",
            description = "The rest before memory is read. Default: ${DEFAULT-VALUE}.")
    int idleSeconds = 90;

    record Build(String build, Latency oneClientMs, double searchesPerSecond, long idleResidentMib) {}

    /** Compares the two builds. A speed-up above 1 means that this build is faster. */
    record SearchReport(int clients, List<Build> builds, double p50SpeedUp, double p95SpeedUp, double rateSpeedUp) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(clients >= 1 && idleSeconds >= 0, "--clients must be at least 1, and --idle at least 0.");
        List<DataSet> corpora = data.readAtLeastOne();
        List<Probe> probes = corpora.stream()
                .flatMap(corpus -> data.choose(corpus.probesWithEvidence()).stream())
                .toList();
        try (ScratchServer own = ServerSetup.STANDALONE.start();
                ScratchServer other = ScratchServer.ofBuild(beside)) {
            List<CairnClient> servers = List.of(own.admin(), other.admin());
            for (CairnClient server : servers) {
                corpora.forEach(corpus -> server.load(corpus.conversations(), progress));
                require(server.awaitIdle(Duration.ofSeconds(1)), "A server did not finish indexing.");
            }
            List<List<Double>> rates = new InterleavedRounds("rounds of many clients", 1, ROUNDS, progress)
                    .run(servers, (server, round) -> searchesPerSecond(server, probes));
            List<List<Double>> millis = new InterleavedRounds("searches by one client", 0, probes.size(), progress)
                    .run(servers, (server, question) -> Stopwatch.millisOf(() -> search(server, probes.get(question))));
            Pause.of(Duration.ofSeconds(idleSeconds));
            Build mine = new Build(
                    "this", Latency.of(millis.get(0)), Statistics.median(rates.get(0)), own.residentMebibytes());
            Build theirs = new Build(
                    "beside", Latency.of(millis.get(1)), Statistics.median(rates.get(1)), other.residentMebibytes());
            note("Searches have default settings. Rates are medians of " + ROUNDS
                    + " rounds, in which the builds take turns.");
            return new SearchReport(
                    clients,
                    List.of(mine, theirs),
                    Statistics.rounded(
                            theirs.oneClientMs().p50() / mine.oneClientMs().p50()),
                    Statistics.rounded(
                            theirs.oneClientMs().p95() / mine.oneClientMs().p95()),
                    Statistics.rounded(mine.searchesPerSecond() / theirs.searchesPerSecond()));
        }
    }

    private double searchesPerSecond(CairnClient server, List<Probe> probes) {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            Stopwatch watch = new Stopwatch();
            probes.stream()
                    .map(probe -> CompletableFuture.runAsync(() -> search(server, probe), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
            return probes.size() / watch.seconds();
        } finally {
            threads.shutdownNow();
        }
    }

    private static void search(CairnClient server, Probe probe) {
        server.search(probe.conversation().scope(), probe.question().text());
    }
}
