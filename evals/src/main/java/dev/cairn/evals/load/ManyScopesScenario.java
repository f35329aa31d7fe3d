package dev.cairn.evals.load;

import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.ScratchServer;
import dev.cairn.evals.scratch.ServerSetup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures search latency as a server fills with scopes of equal size, spread evenly over several users. */
final class ManyScopesScenario {
    private static final int USERS = 5;
    private static final int PASSAGES_PER_SCOPE = 1_000;
    private static final int TURNS_PER_SESSION = 250;
    private static final int SEARCHES = 100;
    private static final int SEARCHES_OF_EVERY_SCOPE = 20;

    /** One round of loading adds this many passages: one new scope for each user. */
    static final int ROUND = USERS * PASSAGES_PER_SCOPE;

    /**
     * Holds the figures at one size. {@code errors} counts the failed searches, whose times are included in the
     * latencies.
     */
    record Step(
            int passages,
            double loadedPerSecond,
            Latency oneScopeMs,
            Latency everyScopeMs,
            long errors,
            long databaseMib,
            long residentMib) {}

    private final ScratchServer server;
    private final List<SimulatedUser> agents;
    private int scopesEach;

    private ManyScopesScenario(ScratchServer server) {
        this.server = server;

        agents = SimulatedUser.createUsers(server.admin(), USERS);
    }

    /**
     * Fills the server up to {@code passages}, and measures at several sizes on the way: the full size, a third of it,
     * a ninth of it and so on.
     */
    static List<Step> measure(ServerSetup setup, int passages, ProgressLog progress) throws IOException {
        List<Integer> stops = Stream.iterate(passages / ROUND, scopes -> scopes > 0, scopes -> scopes / 3)
                .sorted()
                .toList();
        try (ScratchServer server = setup.start()) {
            ManyScopesScenario archive = new ManyScopesScenario(server);
            List<Step> steps = new ArrayList<>();
            for (int scopes : stops) {
                steps.add(archive.step(archive.load(scopes, progress)));
                progress.say(steps.get(steps.size() - 1).toString());
            }
            return steps;
        }
    }

    /** Loads passages until each user has this many scopes, and returns the number of passages loaded per second. */
    private double load(int scopes, ProgressLog progress) {
        Stopwatch watch = new Stopwatch();
        int passages = (scopes - scopesEach) * ROUND;
        while (scopesEach < scopes) {
            String scope = scope(scopesEach++);
            SimulatedUser.runInParallel(agents, agent -> {
                for (int turns = 0; turns < PASSAGES_PER_SCOPE; turns += TURNS_PER_SESSION) {
                    agent.await(agent.converse(scope, TURNS_PER_SESSION));
                }
            });
            progress.step("passages", scopesEach * ROUND, scopes * ROUND);
        }
        return Statistics.rounded(passages / watch.seconds());
    }

    private Step step(double loadedPerSecond) {
        Function<SimulatedUser, String> anyScope = agent -> scope(agent.random().nextInt(scopesEach));
        // These searches only warm up the server. The timed searches draw new scopes and words.
        search(SEARCHES, anyScope);
        List<HttpReply> one = search(SEARCHES, anyScope);
        List<HttpReply> every = search(SEARCHES_OF_EVERY_SCOPE, agent -> "*");
        return new Step(
                scopesEach * ROUND,
                loadedPerSecond,
                Latency.of(one.stream().map(HttpReply::millis).toList()),
                Latency.of(every.stream().map(HttpReply::millis).toList()),
                Stream.concat(one.stream(), every.stream())
                        .filter(answer -> !answer.succeeded()
                                || answer.json().path("channels").toString().contains("failed"))
                        .count(),
                server.databaseMebibytes(),
                server.residentMebibytes());
    }

    private List<HttpReply> search(int count, Function<SimulatedUser, String> scope) {
        return IntStream.range(0, count)
                .mapToObj(search -> agents.get(search % USERS))
                .map(agent -> agent.read("/search", scope.apply(agent)))
                .toList();
    }

    private static String scope(int number) {
        return "repo:load-" + number;
    }
}
