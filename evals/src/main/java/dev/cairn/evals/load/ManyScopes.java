package dev.cairn.evals.load;

import dev.cairn.evals.http.Answer;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.report.Table;
import dev.cairn.evals.scratch.ScratchServer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How search fares as a server fills with scopes of equal size. Each user has an equal share of them. */
final class ManyScopes {
    private static final int USERS = 5;
    private static final int PASSAGES_PER_SCOPE = 1_000;
    private static final int TURNS_PER_SESSION = 250;
    private static final int SEARCHES = 100;
    private static final int SEARCHES_OF_EVERY_SCOPE = 20;

    /** The passages in one more scope for each user. */
    static final int ROUND = USERS * PASSAGES_PER_SCOPE;

    /** {@code errors} counts the searches that failed, which are timed with the rest. */
    record Step(
            int passages,
            double loadedPerSecond,
            Percentiles oneScopeMs,
            Percentiles everyScopeMs,
            long errors,
            long databaseMib,
            long residentMib) {}

    private final ScratchServer server;
    private final List<Agent> agents;
    private int scopesEach;

    private ManyScopes(ScratchServer server) {
        this.server = server;
        Gateways admin = server.gateways();
        agents = IntStream.range(0, USERS)
                .mapToObj(number -> Agent.numbered(admin, number))
                .toList();
    }

    /** Measures at the full size, and at a third, a ninth and so on of it. */
    static List<Step> measure(Bench bench, int passages, Progress progress) {
        List<Integer> stops = Stream.iterate(passages / ROUND, scopes -> scopes > 0, scopes -> scopes / 3)
                .sorted()
                .toList();
        try (ScratchServer server = bench.start()) {
            ManyScopes archive = new ManyScopes(server);
            List<Step> steps = new ArrayList<>();
            for (int scopes : stops) {
                steps.add(archive.step(archive.load(scopes, progress)));
                progress.say(steps.get(steps.size() - 1).toString());
            }
            return steps;
        }
    }

    static String text(List<Step> steps) {
        Table table = new Table(List.of(
                "passages",
                "loaded a second",
                "search of one scope",
                "of all a user's scopes",
                "errors",
                "database MiB",
                "resident MiB"));
        steps.forEach(step -> table.add(List.of(
                step.passages(),
                step.loadedPerSecond(),
                step.oneScopeMs(),
                step.everyScopeMs(),
                step.errors(),
                step.databaseMib(),
                step.residentMib())));
        return "Scopes of " + PASSAGES_PER_SCOPE + " passages, over " + USERS
                + " users; times are p50 / p95 / p99 in ms.\n" + table;
    }

    /** Returns the passages loaded a second. */
    private double load(int scopes, Progress progress) {
        long start = System.nanoTime();
        int passages = (scopes - scopesEach) * ROUND;
        while (scopesEach < scopes) {
            String scope = scope(scopesEach++);
            Agent.together(agents, agent -> {
                for (int turns = 0; turns < PASSAGES_PER_SCOPE; turns += TURNS_PER_SESSION) {
                    agent.await(agent.converse(scope, TURNS_PER_SESSION));
                }
            });
            progress.step("passages", scopesEach * ROUND, scopes * ROUND);
        }
        return Statistics.rounded(passages * 1e9 / (System.nanoTime() - start));
    }

    private Step step(double loadedPerSecond) {
        Function<Agent, String> anyScope = agent -> scope(agent.random().nextInt(scopesEach));
        // Warms the server; other scopes and words are timed.
        search(SEARCHES, anyScope);
        List<Answer> one = search(SEARCHES, anyScope);
        List<Answer> every = search(SEARCHES_OF_EVERY_SCOPE, agent -> "*");
        return new Step(
                scopesEach * ROUND,
                loadedPerSecond,
                Percentiles.of(one.stream().map(Answer::millis).toList()),
                Percentiles.of(every.stream().map(Answer::millis).toList()),
                Stream.concat(one.stream(), every.stream())
                        .filter(answer -> !answer.succeeded()
                                || answer.json().path("channels").toString().contains("failed"))
                        .count(),
                server.databaseMebibytes(),
                server.residentMebibytes());
    }

    private List<Answer> search(int count, Function<Agent, String> scope) {
        return IntStream.range(0, count)
                .mapToObj(search -> agents.get(search % USERS))
                .map(agent -> agent.read("/search", scope.apply(agent)))
                .toList();
    }

    private static String scope(int number) {
        return "repo:load-" + number;
    }
}
