package dev.cairn.evals.scale;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.measure.InterleavedRounds;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Measures how search latency and the accuracy of vector search change as one scope grows, or as more scopes are
 * searched.
 */
record ScopeGrowthScenario(
        CairnClient server, SyntheticArchive archive, EmbedderProcess embedder, ProgressLog progress) {
    private static final int NEIGHBOURS = 50;

    /**
     * The largest {@code max_chars} that the API accepts, so that none of the nearest passages is left out for lack of
     * room.
     */
    private static final int UNLIMITED_CHARS = 64_000;

    /** The {@code max_chars} of the timed searches, which is about 1,000 tokens. */
    private static final int BUDGET_CHARS = 4_000;

    static final int PASSAGES_PER_SCOPE = 1_000;

    /** Compares a search of all scopes with a search of one scope. {@code ratio} is the ratio of their median times. */
    record EveryScope(
            int scopes,
            int passages,
            Latency oneScopeMs,
            Latency everyScopeMs,
            double ratio,
            @JsonProperty("dense_recall_at_50") double denseRecall) {}

    record Step(
            int passages,
            double loadedPerSecond,
            Latency latencyMs,
            @JsonProperty("dense_recall_at_50") double denseRecall) {}

    List<Step> measure(List<Integer> sizes, List<String> questions) {
        List<LabelledConversation> scopes = sizes.stream().map(archive::first).toList();
        List<Double> loadRates = scopes.stream().map(this::load).toList();
        // Accuracy is measured first, because these searches also warm up the server for the timed ones.
        List<Double> denseRecalls = scopes.stream()
                .map(scope -> Statistics.percent(progress.each(
                        "exact scans",
                        questions,
                        text -> denseRecall(scope.scope(), scope.turns().size(), text))))
                .toList();
        List<List<Double>> millis = new InterleavedRounds("timed searches", 0, questions.size(), progress)
                .run(scopes, (scope, question) -> time(scope.scope(), questions.get(question)));
        return IntStream.range(0, sizes.size())
                .mapToObj(at ->
                        new Step(sizes.get(at), loadRates.get(at), Latency.of(millis.get(at)), denseRecalls.get(at)))
                .toList();
    }

    /** Loads scopes of equal size, runs {@code awaitIndex}, and times a search of all of them against a search of one. */
    EveryScope measureEveryScope(int count, List<String> questions, Runnable awaitIndex) {
        List<LabelledConversation> scopes = IntStream.range(0, count)
                .mapToObj(at -> archive.range(at * PASSAGES_PER_SCOPE, (at + 1) * PASSAGES_PER_SCOPE))
                .toList();
        server.load(scopes, progress);
        awaitIndex.run();
        int passages = count * PASSAGES_PER_SCOPE;
        double denseRecall =
                Statistics.percent(progress.each("exact scans", questions, text -> denseRecall("*", passages, text)));
        List<List<Double>> millis = new InterleavedRounds(
                        "timed searches", questions.size(), questions.size(), progress)
                .run(
                        List.of(false, true),
                        (every, round) -> time(
                                every
                                        ? "*"
                                        : scopes.get(Math.floorMod(round, count))
                                                .scope(),
                                questions.get(Math.floorMod(round, questions.size()))));
        Latency one = Latency.of(millis.get(0));
        Latency all = Latency.of(millis.get(1));
        return new EveryScope(count, passages, one, all, Statistics.rounded(all.p50() / one.p50()), denseRecall);
    }

    private double load(LabelledConversation scope) {
        Stopwatch watch = new Stopwatch();
        server.load(List.of(scope), progress);
        return Statistics.rounded(scope.turns().size() / watch.seconds());
    }

    /**
     * Returns the fraction of the true nearest passages, found by an exact scan, that Cairn's vector search returns.
     */
    private double denseRecall(String scope, int passages, String question) {
        Set<String> exact = archive.nearest(embedder.embedQuery(question), passages, NEIGHBOURS);
        long found = server.search(scope, question, NEIGHBOURS, UNLIMITED_CHARS, "dense")
                .path("hits")
                .valueStream()
                .filter(hit -> exact.contains(hit.path("turn_id").asText()))
                .count();
        return (double) found / exact.size();
    }

    private double time(String scope, String question) {
        return Stopwatch.millisOf(() -> server.search(scope, question, CairnClient.MAX_HITS, BUDGET_CHARS, null));
    }
}
