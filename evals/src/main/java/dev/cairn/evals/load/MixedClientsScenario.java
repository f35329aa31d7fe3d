package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerProcess;
import dev.cairn.evals.scratch.ServerSetup;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Measures throughput and latency with concurrent clients that read and write without pausing. Each client waits for
 * its write's job, so the throughput counts finished work and not a growing backlog.
 */
final class MixedClientsScenario {
    private static final String SCOPE = "repo:load";
    private static final int TURNS_AT_START = 100;
    private static final int TURNS_PER_WRITE = 2;
    private static final int MEMORY_SAMPLES = 10;
    private static final Duration WARM_UP = Duration.ofSeconds(30);

    /**
     * Holds the figures for one number of clients. {@code residentMib} is the total resident memory of Cairn's JVMs,
     * sampled ten times during the run.
     */
    record Level(
            int clients,
            double perSecond,
            Latency readMs,
            Latency writeAcceptedMs,
            Latency writeSearchableMs,
            List<String> errors,
            List<Long> residentMib) {}

    private final Queue<Double> reads = new ConcurrentLinkedQueue<>();
    private final Queue<Double> accepted = new ConcurrentLinkedQueue<>();
    private final Queue<Double> searchable = new ConcurrentLinkedQueue<>();
    private final Queue<String> errors = new ConcurrentLinkedQueue<>();

    private MixedClientsScenario() {}

    static List<Level> measure(ServerSetup setup, List<Integer> levels, Duration total, ProgressLog progress)
            throws IOException {
        try (ScratchServer server = setup.start()) {

            List<Long> services = server.servicePids();
            List<SimulatedUser> agents = SimulatedUser.createUsers(server.admin(), Collections.max(levels));
            progress.say("Filling and warming the server");
            SimulatedUser.runInParallel(agents, agent -> agent.await(agent.converse(SCOPE, TURNS_AT_START)));
            new MixedClientsScenario().run(agents, WARM_UP, services);
            List<Level> measured = new ArrayList<>();
            for (int clients : levels) {
                progress.say(clients + " clients");
                measured.add(new MixedClientsScenario()
                        .run(agents.subList(0, clients), total.dividedBy(levels.size()), services));
                measured.get(measured.size() - 1).errors().stream().findFirst().ifPresent(progress::say);
            }
            return measured;
        }
    }

    private Level run(List<SimulatedUser> agents, Duration lasts, List<Long> services) {
        Stopwatch watch = new Stopwatch();
        CompletableFuture<List<Long>> memory = CompletableFuture.supplyAsync(() -> sample(services, lasts));
        SimulatedUser.runInParallel(agents, agent -> {
            while (watch.millis() < lasts.toMillis()) {
                try {
                    sendRandomRequest(agent);
                } catch (CairnException e) {
                    errors.add(e.detail());
                    Pause.of(Duration.ofMillis(100));
                }
            }
        });

        return new Level(
                agents.size(),
                Statistics.rounded((reads.size() + searchable.size()) / watch.seconds()),
                Latency.of(reads),
                Latency.of(accepted),
                Latency.of(searchable),
                List.copyOf(errors),
                memory.join());
    }

    /** Sends one random request: 60% are searches, 10% read context, 20% add a conversation and 10% write a memory. */
    private void sendRandomRequest(SimulatedUser agent) {
        int roll = agent.random().nextInt(10);
        if (roll < 7) {
            HttpReply read = agent.read(roll < 6 ? "/search" : "/context", SCOPE);
            if (read.json().path("block").asText().isEmpty()) {
                throw CairnException.unavailable("empty_read", read.request() + " found nothing in a filled scope.");
            }
            reads.add(read.millis());
            return;
        }
        Stopwatch watch = new Stopwatch();
        HttpReply write = roll < 9 ? agent.converse(SCOPE, TURNS_PER_WRITE) : agent.remember(SCOPE);
        agent.await(write);
        accepted.add(write.millis());
        searchable.add(watch.millis());
    }

    private static List<Long> sample(List<Long> services, Duration lasts) {
        List<Long> samples = new ArrayList<>();
        while (samples.size() < MEMORY_SAMPLES) {
            Pause.of(lasts.dividedBy(MEMORY_SAMPLES));
            samples.add(ServerProcess.residentMebibytes(services));
        }
        return samples;
    }
}
