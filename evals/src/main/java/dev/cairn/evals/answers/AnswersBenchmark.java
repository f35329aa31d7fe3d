package dev.cairn.evals.answers;

import dev.cairn.evals.answers.AnswerGrader.Verdict;
import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.DataSet.Probe;
import dev.cairn.evals.measure.CategoryScores;
import dev.cairn.evals.measure.SearchSystem.Hit;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Measures how often a model answers correctly from Cairn's search results, compared with naive RAG. */
@Command(
        name = "answers",
        description = "Have a model answer from Cairn's block and from naive RAG's, and judge both. It makes four model"
                + " calls for each question.")
public final class AnswersBenchmark extends Benchmark {
    @Mixin
    DataOptions data;

    @Mixin
    AccountOptions account;

    @Mixin
    GraderOptions models;

    /** Holds the accuracy on one data set. An answer whose verdict could not be parsed counts as wrong. */
    record Result(String dataSet, int budgetChars, List<CategoryScores> accuracy, long unreadableVerdicts) {}

    record AnswersReport(String model, String judgeModel, List<Result> dataSets) {}

    @Override
    protected Record measure(ProgressLog progress) {
        AnswerGrader grader = models.grader();
        List<DataSet> corpora = data.readAtLeastOne();
        CairnClient server = account.open();
        corpora.forEach(corpus -> server.load(corpus.conversations(), progress));
        note("Accuracy is the percentage of answers judged right. Leads are in points [95% CI].");
        return new AnswersReport(
                grader.answerer().name(),
                grader.judge().name(),
                corpora.stream()
                        .map(corpus -> grade(corpus, server, grader, progress))
                        .toList());
    }

    private Result grade(DataSet corpus, CairnClient server, AnswerGrader grader, ProgressLog progress) {
        List<Probe> probes = answerable(corpus);
        int budget = corpus.budgetChars();
        List<Verdict> cairn = new ArrayList<>();
        List<Verdict> naive = new ArrayList<>();
        for (Probe probe : probes) {
            String question = probe.question().text();
            String block = CairnSearch.asShipped(server)
                    .reply(probe.conversation(), question, budget)
                    .path("block")
                    .asText();
            List<Hit> nearest = CairnSearch.denseOnly(server).search(probe.conversation(), question, budget);
            cairn.add(grader.grade(probe.question(), block));
            naive.add(grader.grade(probe.question(), NaiveRagFormatter.records(probe.conversation(), nearest, budget)));
            progress.step(corpus.name() + ": questions answered", cairn.size(), probes.size());
        }
        Map<String, List<Double>> shares = new LinkedHashMap<>();
        shares.put("cairn", shares(cairn));
        shares.put("naive-rag", shares(naive));
        return new Result(
                corpus.name(),
                budget,
                CategoryScores.of(probes, shares),
                Stream.concat(cairn.stream(), naive.stream())
                        .filter(Verdict.UNREADABLE::equals)
                        .count());
    }

    /**
     * Selects the questions that have a reference answer, sampled down to {@code --questions}. Questions with a false
     * premise are included: their reference answer is "The conversation does not say so."
     */
    private List<Probe> answerable(DataSet corpus) {
        List<Probe> probes = corpus.probes().stream()
                .filter(probe -> !probe.question().answer().isBlank())
                .toList();
        require(!probes.isEmpty(), "No question of " + corpus.name() + " has a reference answer.");
        return data.choose(probes);
    }

    private static List<Double> shares(List<Verdict> verdicts) {
        return verdicts.stream()
                .map(verdict -> verdict == Verdict.RIGHT ? 1.0 : 0.0)
                .toList();
    }
}
