package dev.cairn.evals.scale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerSetup;
import dev.cairn.evals.scratch.TemporaryHome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures how long {@code cairn ingest} takes to import agent logs, and how much database space they use. */
@Command(
        name = "ingest",
        description =
                "How long `cairn ingest` takes on hosts' logs, and the room they take. It starts temporary servers.")
public final class IngestBenchmark extends Benchmark {
    @Parameters(paramLabel = "PATH", description = "A log, or a folder of them.")
    Path logs;

    @Option(names = "--beside", paramLabel = "FOLDER", description = "A built checkout to compare with.")
    @Nullable
    Path beside;

    /**
     * Holds the figures for this checkout of Cairn, or for the one that {@code --beside} names.
     * Both times are measured from the start of the command: {@code returnedSeconds}
     * until it returns, and {@code indexedSeconds} until every passage has its vector.
     */
    record Run(
            String build,
            long logBytes,
            long textBytes,
            double returnedSeconds,
            double indexedSeconds,
            double databaseBytesPerLogByte,
            double databaseBytesPerTextByte) {}

    record IngestReport(List<Run> runs) {}

    record IngestRatios(double returnedTimesAsFast, double indexedTimesAsFast, List<Run> runs) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(Files.exists(logs), logs + " does not exist.");
        note("Text is what the archive keeps of the logs. Database bytes are the growth of tables and indexes.");
        Run own = run("this", ServerSetup.STANDALONE.start(), progress);
        if (beside == null) {
            return new IngestReport(List.of(own));
        }
        Run other = run("beside", ScratchServer.ofBuild(beside), progress);
        return new IngestRatios(
                other.returnedSeconds() / own.returnedSeconds(),
                other.indexedSeconds() / own.indexedSeconds(),
                List.of(own, other));
    }

    private Run run(String build, ScratchServer server, ProgressLog progress) throws IOException {
        try (server;
                TemporaryHome home = new TemporaryHome(server.admin().settings())) {
            CairnClient api = server.admin();
            progress.say("Ingesting with " + server.launcher() + " and " + server.embeddingModel());
            home.environment().put("CAIRN_NO_BUILD", "1");
            long empty = server.tableBytes();
            Stopwatch watch = new Stopwatch();
            TemporaryHome.run(home.command(server.launcher(), "ingest", "--wait", "86400", logs.toString())
                    .redirectErrorStream(true));
            double returned = watch.seconds();
            if (!api.awaitIdle(Duration.ofMillis(250))) {
                throw CairnException.unavailable("load_failed", "Cairn stopped indexing.");
            }
            double indexed = watch.seconds();
            long grown = server.tableBytes() - empty;
            long text = textBytes(api);
            long files = logBytes();
            return new Run(build, files, text, returned, indexed, (double) grown / files, (double) grown / text);
        }
    }

    private long logBytes() throws IOException {
        try (Stream<Path> files = Files.walk(logs)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    private static long textBytes(CairnClient api) {
        return api.tryGet("/export", CairnClient.LONGEST_WAIT)
                .text()
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .filter(item -> item.path("type").asText().equals("turn"))
                .mapToLong(turn -> turn.path("content").asText().getBytes(StandardCharsets.UTF_8).length)
                .sum();
    }
}
