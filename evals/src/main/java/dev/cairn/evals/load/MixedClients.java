package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.Answer;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.report.Table;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.Resident;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/**
 * Clients that send their next request as soon as they can. Each waits for its write's job, so the throughput is of
 * work done and not of a growing backlog.
 */
final class MixedClients {
    private static final String SCOPE = "repo:load";
    private static final int TURNS_AT_START = 100;
    private static final int TURNS_PER_WRITE = 2;
    private static final int MEMORY_SAMPLES = 10;
    private static final Duration WARM_UP = Duration.ofSeconds(30);

    /** {@code residentMib} is of Cairn's JVMs together, at each tenth of the time. */
    record Level(
            int clients,
            double perSecond,
            Percentiles readMs,
            Percentiles writeAcceptedMs,
            Percentiles writeSearchableMs,
            List<String> errors,
            List<Long> residentMib) {}

    private final Queue<Double> reads = new ConcurrentLinkedQueue<>();
    private final Queue<Double> accepted = new ConcurrentLinkedQueue<>();
    private final Queue<Double> searchable = new ConcurrentLinkedQueue<>();
    private final Queue<String> errors = new ConcurrentLinkedQueue<>();

    private MixedClients() {}

    static List<Level> measure(Bench bench, List<Integer> levels, Duration total, Progress progress) {
        try (ScratchServer server = bench.start()) {
            Gateways admin = server.gateways();
            List<ServerProcess> services = server.services();
            List<Agent> agents = IntStream.range(0, Collections.max(levels))
                    .mapToObj(number -> Agent.numbered(admin, number))
                    .toList();
            progress.say("Filling and warming the server");
            Agent.together(agents, agent -> agent.await(agent.converse(SCOPE, TURNS_AT_START)));
            new MixedClients().run(agents, WARM_UP, services);
            List<Level> measured = new ArrayList<>();
            for (int clients : levels) {
                progress.say(clients + " clients");
                measured.add(
                        new MixedClients().run(agents.subList(0, clients), total.dividedBy(levels.size()), services));
            }
            return measured;
        }
    }

    static String text(List<Level> levels) {
        Table table = new Table(List.of(
                "clients",
                "reads and writes a second",
                "read",
                "write accepted",
                "write searchable",
                "errors",
                "resident MiB"));
        levels.forEach(level -> table.add(List.of(
                level.clients(),
                level.perSecond(),
                level.readMs(),
                level.writeAcceptedMs(),
                level.writeSearchableMs(),
                level.errors().size(),
                Collections.min(level.residentMib()) + " to " + Collections.max(level.residentMib()))));
        return "Mixed clients; times are p50 / p95 / p99 in ms.\n" + table
                + levels.stream()
                        .flatMap(level -> level.errors().stream())
                        .findFirst()
                        .map(error -> "The first error: " + error + "\n")
                        .orElse("");
    }

    private Level run(List<Agent> agents, Duration lasts, List<ServerProcess> services) {
        Instant start = Instant.now();
        CompletableFuture<List<Long>> memory = CompletableFuture.supplyAsync(() -> sample(services, lasts));
        Agent.together(agents, agent -> {
            while (Instant.now().isBefore(start.plus(lasts))) {
                try {
                    act(agent);
                } catch (CairnException e) {
                    errors.add(e.detail());
                    Pause.of(Duration.ofMillis(100));
                }
            }
        });
        double seconds = Duration.between(start, Instant.now()).toMillis() / 1e3;
        return new Level(
                agents.size(),
                Statistics.rounded((reads.size() + searchable.size()) / seconds),
                Percentiles.of(reads),
                Percentiles.of(accepted),
                Percentiles.of(searchable),
                List.copyOf(errors),
                memory.join());
    }

    /** Of ten requests, six are searches, one reads context, two are conversations and one is a memory. */
    private void act(Agent agent) {
        int roll = agent.random().nextInt(10);
        if (roll < 7) {
            Answer read = agent.read(roll < 6 ? "/search" : "/context", SCOPE);
            if (read.json().path("block").asText().isEmpty()) {
                throw CairnException.unavailable("empty_read", read.request() + " found nothing in a filled scope.");
            }
            reads.add(read.millis());
            return;
        }
        long start = System.nanoTime();
        Answer write = roll < 9 ? agent.converse(SCOPE, TURNS_PER_WRITE) : agent.remember(SCOPE);
        agent.await(write);
        accepted.add(write.millis());
        searchable.add((System.nanoTime() - start) / 1e6);
    }

    private static List<Long> sample(List<ServerProcess> services, Duration lasts) {
        List<Long> samples = new ArrayList<>();
        while (samples.size() < MEMORY_SAMPLES) {
            Pause.of(lasts.dividedBy(MEMORY_SAMPLES));
            samples.add(Resident.mebibytes(services));
        }
        return samples;
    }
}
