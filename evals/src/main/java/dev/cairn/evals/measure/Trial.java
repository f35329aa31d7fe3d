package dev.cairn.evals.measure;

import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.Corpus.Probe;
import dev.cairn.evals.measure.Contender.Hit;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** The same questions put to several systems, with the recall and the time of each answer. */
public final class Trial {
    /** Fixed, so that two runs ask in the same order. */
    private static final long ORDER_SEED = 1;

    private final Corpus corpus;
    private final List<Probe> probes;
    private final Map<String, double[]> recall = new LinkedHashMap<>();
    private final Map<String, double[]> millis = new LinkedHashMap<>();

    private Trial(Corpus corpus, List<Probe> probes) {
        this.corpus = corpus;
        this.probes = probes;
    }

    public record Result(
            String dataSet,
            int conversations,
            int turns,
            int budgetChars,
            List<Scores> recall,
            Map<String, Latency> latencyMs) {
        public String text() {
            Table times = new Table(List.of("search time", "p50 ms", "p95 ms"));
            latencyMs.forEach((system, latency) -> times.add(List.of(system, latency.p50(), latency.p95())));
            return String.format(
                    Locale.ROOT,
                    "%s: evidence recall (%%) in %,d characters; conversations: %d, turns: %,d%n%n%s%n%s",
                    dataSet,
                    budgetChars,
                    conversations,
                    turns,
                    Scores.table(recall),
                    times);
        }
    }

    /** Each question goes to every system, in a shuffled order, before the next: the machine's load hits all alike. */
    public static Trial run(
            Corpus corpus, List<Probe> probes, List<? extends Contender> contenders, Progress progress) {
        Trial trial = new Trial(corpus, probes);
        List<Contender> order = new ArrayList<>(contenders);
        Random random = new Random(ORDER_SEED);
        for (Contender contender : contenders) {
            trial.recall.put(contender.name(), new double[probes.size()]);
            trial.millis.put(contender.name(), new double[probes.size()]);
        }
        for (int question = 0; question < probes.size(); question++) {
            Collections.shuffle(order, random);
            for (Contender contender : order) {
                trial.ask(contender, question);
            }
            progress.step(corpus.name() + ": questions asked", question + 1, probes.size());
        }
        return trial;
    }

    /** A system's recall on each question, from 0 to 1. */
    public double[] recallOf(Contender contender) {
        return Objects.requireNonNull(recall.get(contender.name()));
    }

    public Result result() {
        Map<String, Latency> latency = new LinkedHashMap<>();
        millis.forEach((system, times) -> latency.put(system, Latency.of(times)));
        List<String> categories =
                probes.stream().map(probe -> probe.question().category()).toList();
        return new Result(
                corpus.name(),
                corpus.conversations().size(),
                corpus.turnCount(),
                corpus.budgetChars(),
                Scores.byCategory(categories, recall),
                latency);
    }

    private void ask(Contender contender, int question) {
        Probe probe = probes.get(question);
        long start = System.nanoTime();
        List<Hit> hits = contender.search(probe.conversation(), probe.question().text(), corpus.budgetChars());
        Objects.requireNonNull(millis.get(contender.name()))[question] = (System.nanoTime() - start) / 1e6;
        recallOf(contender)[question] = EvidenceRecall.of(probe, hits, corpus.budgetChars());
    }
}
