package dev.cairn.evals.faults;

import dev.cairn.evals.faults.ClientWrite.Remember;
import dev.cairn.evals.faults.WriteTraffic.UserWrites;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.BreakableCluster;
import dev.cairn.evals.scratch.ComposeCluster;
import dev.cairn.evals.scratch.ServerSetup;
import dev.cairn.evals.scratch.StandInEmbedder;
import dev.cairn.evals.scratch.StandInLlm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Writes to a temporary cluster while injecting faults, and then checks that no acknowledged write was lost, repeated
 * or reordered.
 */
@Command(
        name = "faults",
        description =
                "Write to a temporary cluster while breaking it, then check that nothing was lost. Exits with 1 if a promise was broken.")
public final class FaultsBenchmark extends Benchmark {
    private static final int USERS = 4;

    /**
     * A run gets one user for this many writes, and at least {@link #USERS} users. This keeps erasures quick, because
     * an erasure reads everything that its user has stored.
     */
    private static final int WRITES_PER_USER = 1_250;

    /** The fake LLM takes this long to answer, so that a fault usually interrupts some calls. */
    private static final Duration LLM_THINKING = Duration.ofMillis(50);

    private static final Map<String, String> REPLICAS =
            Map.of("CAIRN_REPLICAS_GATEWAY", "2", "CAIRN_REPLICAS_INGEST", "2");

    private static final Map<String, String> SETTINGS =
            Map.of("CAIRN_JOBS_LEASE", Fault.LEASE.toSeconds() + "s", "CAIRN_LLM_TIMEOUT", "3s");

    /**
     * In a run with fewer writes than this, the servers' JVMs turn off the optimising compiler, which would cost more
     * time than it saves.
     */
    private static final int LONG_RUN = 20_000;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "Decides the writes and the faults. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(
            names = "--writes",
            paramLabel = "N",
            description = "Writes, updates and erasures. Default: ${DEFAULT-VALUE}.")
    int writes = 5_000;

    @Option(
            names = "--faults",
            paramLabel = "N",
            description = "Only the first N faults of the seed's schedule. Default: all.")
    int faults = Integer.MAX_VALUE;

    @Option(
            names = "--drop-write",
            description = "Count one write as acknowledged without sending it. The run must then fail.")
    boolean dropWrite;

    @Option(
            names = "--rehearsal",
            description =
                    "Run compose.yaml with two replicas of every service, and also cut and delay its links. Put deploy/rehearsal/run before the command.")
    boolean rehearsal;

    @Option(names = "--logs", paramLabel = "FOLDER", description = "Keep the servers' logs there.")
    @Nullable
    Path logs;

    /**
     * Reports the faults of a run and the violations that were found.
     *
     * @param acknowledged the number of acknowledged writes of each kind
     * @param repeats the number of requests that were retried with the same idempotency key
     * @param jobs the number of jobs in each status, with failed jobs counted by cause
     * @param llmCalls the number of LLM calls under each behaviour of the fake LLM
     */
    record FaultsReport(
            long seed,
            long seconds,
            List<String> faults,
            Map<String, Long> acknowledged,
            int repeats,
            Map<String, Long> jobs,
            Map<String, Integer> llmCalls,
            List<FaultInjector.Probe> probes,
            List<Violation> violations) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        require(writes >= 1 && faults >= 1, "--writes and --faults must be at least 1.");
        Stopwatch watch = new Stopwatch();
        Map<String, String> settings = new TreeMap<>(SETTINGS);
        if (writes < LONG_RUN) {
            settings.put("CAIRN_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        }
        try (StandInEmbedder embedder = StandInEmbedder.hashingWords();
                StandInLlm llm = new StandInLlm(LLM_THINKING);
                BreakableCluster cluster = rehearsal
                        ? new ComposeCluster(settings, llm)
                        : new ServerSetup(true, settings)
                                .with(REPLICAS)
                                .with(embedder.settings())
                                .with(llm.settings())
                                .start()) {
            try {
                cluster.up();
                try (WriteTraffic traffic =
                        new WriteTraffic(cluster.admin(), Math.max(USERS, writes / WRITES_PER_USER), seed)) {
                    return run(traffic, new FaultInjector(cluster, llm, traffic.canary()), llm, watch, progress);
                }
            } finally {
                if (logs != null) {
                    cluster.copyLogs(logs);
                }
            }
        }
    }

    private FaultsReport run(
            WriteTraffic traffic, FaultInjector injector, StandInLlm llm, Stopwatch watch, ProgressLog progress) {
        List<Fault> schedule = (rehearsal ? Fault.scheduleWithLinks(seed) : Fault.schedule(seed))
                .stream().limit(faults).toList();
        int left = writes;
        for (int step = 0; step < schedule.size(); step++) {
            Fault fault = schedule.get(step);
            int ration = left / (schedule.size() - step);
            left -= ration;
            traffic.awaitShortBacklog();
            traffic.allow(ration, ration - ration * fault.percentBefore() / 100);
            progress.say(
                    Math.round(watch.seconds()) + " s, fault " + (step + 1) + "/" + schedule.size() + ": " + fault);
            injector.inject(fault);
        }
        List<UserWrites> allUserWrites = traffic.finish();
        progress.say(Math.round(watch.seconds()) + " s: waiting for the backlog, then checking");

        List<Violation> violations = new ArrayList<>();
        Map<String, Long> acknowledged = new TreeMap<>();
        Map<String, Long> jobs = new TreeMap<>();
        for (UserWrites userWrites : allUserWrites) {
            StoredState stored = StoredStateReader.of(userWrites);
            violations.addAll(DurabilityChecker.check(
                    dropWrite && violations.isEmpty() ? withDropped(userWrites) : userWrites.writes(), stored));
            userWrites.writes().forEach(write -> acknowledged.merge(kind(write), 1L, Long::sum));
            stored.jobs()
                    .forEach(job -> jobs.merge(
                            job.status().equals("failed") ? "failed: " + job.error() : job.status(), 1L, Long::sum));
        }
        injector.checkNoProcessCrashed();
        violations.addAll(traffic.wrongAnswers());
        injector.probes().stream()
                .filter(probe -> probe.status() != probe.promised())
                .forEach(probe -> violations.add(new Violation(Violation.Kind.WRONG_ANSWER, probe.toString())));
        Map<String, Integer> llmCalls = new TreeMap<>();
        Stream.of(StandInLlm.Behaviour.values())
                .forEach(behaviour -> llmCalls.put(behaviour.label(), llm.calls(behaviour)));
        note(
                rehearsal
                        ? "Vectors came from " + ComposeCluster.MODEL + ". No container engine was used."
                        : StandInEmbedder.HASHED_NOTICE);
        if (violations.isEmpty()) {
            note("PASSED");
        } else {
            fail("FAILED with " + violations.size() + " violations");
        }
        return new FaultsReport(
                seed,
                Math.round(watch.seconds()),
                schedule.stream().map(Fault::toString).toList(),
                acknowledged,
                traffic.repeats(),
                jobs,
                llmCalls,
                injector.probes(),
                violations);
    }

    private static List<AcknowledgedWrite> withDropped(UserWrites userWrites) {
        Remember dropped = new Remember("dropped", "This write was dropped on purpose.", false);
        return Stream.concat(userWrites.writes().stream(), Stream.of(new AcknowledgedWrite(dropped, null)))
                .toList();
    }

    private static String kind(AcknowledgedWrite write) {
        return write.jobId() == null
                ? "edit"
                : write.write().getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
