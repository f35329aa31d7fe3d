package dev.cairn.evals.scale;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.report.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How search time and the dense leg's accuracy change as one scope grows. */
record Growth(CairnServer server, SyntheticArchive archive, EmbedderProcess embedder, Progress progress) {
    private static final int NEIGHBOURS = 50;

    /** The API's largest budget, so that no neighbour is left out for its length. */
    private static final int UNLIMITED_CHARS = 64_000;

    /** The API's default budget. */
    private static final int BUDGET_CHARS = 4_000;

    record Step(
            int passages,
            double loadedPerSecond,
            Latency latencyMs,
            @JsonProperty("dense_recall_at_50") double denseRecall) {}

    List<Step> measure(List<Integer> sizes, List<String> questions) {
        List<Conversation> scopes = sizes.stream().map(archive::first).toList();
        double[] loadRates = scopes.stream().mapToDouble(this::load).toArray();
        // This pass also warms the server, so it comes before the timed one.
        double[] denseRecalls = scopes.stream()
                .mapToDouble(scope -> denseRecall(scope, questions))
                .toArray();
        double[][] millis = time(scopes, questions);
        List<Step> steps = new ArrayList<>();
        for (int scope = 0; scope < scopes.size(); scope++) {
            steps.add(new Step(sizes.get(scope), loadRates[scope], Latency.of(millis[scope]), denseRecalls[scope]));
        }
        return steps;
    }

    private double load(Conversation scope) {
        long start = System.nanoTime();
        server.load(new Corpus(scope.key(), BUDGET_CHARS, List.of(scope)), progress);
        return Statistics.rounded(scope.turns().size() * 1e9 / (System.nanoTime() - start));
    }

    /** The percentage of an exact scan's nearest passages that the dense leg returns. */
    private double denseRecall(Conversation scope, List<String> questions) {
        int size = scope.turns().size();
        double[] shares = new double[questions.size()];
        for (int question = 0; question < shares.length; question++) {
            String text = questions.get(question);
            Set<String> exact = archive.nearest(embedder.embedQuery(text), size, NEIGHBOURS);
            long found = server.search(scope, text, NEIGHBOURS, UNLIMITED_CHARS, "dense")
                    .path("hits")
                    .valueStream()
                    .filter(hit -> exact.contains(hit.path("turn_id").asText()))
                    .count();
            shares[question] = (double) found / exact.size();
            progress.step(scope.key() + ": exact scans", question + 1, shares.length);
        }
        return Statistics.percent(shares);
    }

    /** Each question goes to every scope before the next, and the scopes take turns to be first. */
    private double[][] time(List<Conversation> scopes, List<String> questions) {
        double[][] millis = new double[scopes.size()][questions.size()];
        for (int question = 0; question < questions.size(); question++) {
            for (int turn = 0; turn < scopes.size(); turn++) {
                int scope = (question + turn) % scopes.size();
                long start = System.nanoTime();
                server.search(scopes.get(scope), questions.get(question), CairnServer.MAX_HITS, BUDGET_CHARS, null);
                millis[scope][question] = (System.nanoTime() - start) / 1e6;
            }
            progress.step("timed searches", question + 1, questions.size());
        }
        return millis;
    }
}
