package dev.cairn.evals.load;

import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.MadeUpWords;
import dev.cairn.evals.scratch.Pause;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerProcess;
import dev.cairn.evals.scratch.ServerSetup;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures one application's search time, write time and idle CPU use, first with a few end users and then with many.
 */
record EndUsersScenario(List<Step> steps, double searchRatio, double writeRatio) {
    static final int FEW = 10;
    private static final int TURNS = 100;
    private static final int LOADERS = 4;
    private static final int TIMED = 300;

    /** These rounds warm up the JIT compiler, so that the first measurement is not slowed by uncompiled code. */
    private static final int WARM_UP_ROUNDS = 5;

    private static final Duration IDLE = Duration.ofSeconds(30);

    /**
     * Holds the figures for one number of end users. A write is timed until it is searchable. The idle figures are
     * milliseconds of CPU time per second.
     */
    record Step(int users, Latency searchMs, Latency writeMs, double idleServerMs, double idleDatabaseMs) {}

    static EndUsersScenario measure(ServerSetup setup, int users, ProgressLog progress) throws IOException {
        try (ScratchServer server = setup.start()) {
            SimulatedUser application =
                    SimulatedUser.createUsers(server.admin(), 1).get(0);
            fill(application, 0, FEW, progress);
            for (int round = 0; round < WARM_UP_ROUNDS; round++) {
                searches(application, FEW);
                writes(application, FEW);
            }
            Step few = step(server, application, FEW);
            progress.say(few.toString());
            fill(application, FEW, users, progress);
            Step many = step(server, application, users);
            return new EndUsersScenario(
                    List.of(few, many),
                    Statistics.rounded(many.searchMs().p50() / few.searchMs().p50()),
                    Statistics.rounded(many.writeMs().p50() / few.writeMs().p50()));
        }
    }

    private static void fill(SimulatedUser application, int from, int to, ProgressLog progress) {
        AtomicInteger next = new AtomicInteger(from);
        List<SimulatedUser> loaders = IntStream.range(0, LOADERS)
                .mapToObj(seed -> new SimulatedUser(application.api(), new Random(from * LOADERS + seed + 1)))
                .toList();
        SimulatedUser.runInParallel(loaders, loader -> {
            for (int user = next.getAndIncrement(); user < to; user = next.getAndIncrement()) {
                loader.await(loader.converse(scope(user), TURNS));
                progress.step("end users", user + 1, to);
            }
        });
    }

    private static Step step(ScratchServer server, SimulatedUser application, int users) {
        application.api().awaitIdle(Duration.ofSeconds(1));
        Latency searches = searches(application, users);
        Latency writes = writes(application, users);
        List<ServerProcess> processes = server.processes();
        Duration serverBefore = cpu(processes, false);
        Duration databaseBefore = cpu(processes, true);
        Pause.of(IDLE);
        return new Step(
                users,
                searches,
                writes,
                perSecond(cpu(processes, false).minus(serverBefore)),
                perSecond(cpu(processes, true).minus(databaseBefore)));
    }

    private static Latency searches(SimulatedUser application, int users) {
        return timed(
                application, users, scope -> application.read("/search", scope).json());
    }

    /** Times writes. Each write replaces the same memory of its end user, so that the scopes hardly grow. */
    private static Latency writes(SimulatedUser application, int users) {
        return timed(
                application,
                users,
                scope -> application
                        .api()
                        .remember(scope, "note", "fact", "The " + MadeUpWords.prose(application.random(), 10) + "."));
    }

    private static Latency timed(SimulatedUser application, int users, Consumer<String> call) {
        List<Double> millis = new ArrayList<>();
        while (millis.size() < TIMED) {
            String scope = scope(application.random().nextInt(users));
            Stopwatch watch = new Stopwatch();
            call.accept(scope);
            millis.add(watch.seconds() * 1000);
        }
        return Latency.of(millis);
    }

    /**
     * Sums the CPU time of either PostgreSQL or the other servers. Child processes are included, because each
     * PostgreSQL session is one, but children that have exited are not.
     */
    private static Duration cpu(List<ServerProcess> processes, boolean database) {
        return processes.stream()
                .filter(process -> process.name().equals("postgres") == database)
                .flatMap(process -> ProcessHandle.of(process.pid()).stream())
                .flatMap(parent -> Stream.concat(Stream.of(parent), parent.descendants()))
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    private static double perSecond(Duration used) {
        return Statistics.rounded((double) used.toMillis() / IDLE.toSeconds());
    }

    private static String scope(int user) {
        return "user:" + user;
    }
}
