package dev.cairn.evals.answers;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.answers.Examiner.Verdict;
import dev.cairn.evals.cairn.Account;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.Corpus.Probe;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.measure.Contender.Hit;
import dev.cairn.evals.measure.Scores;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "answers",
        description = "Have a model answer from Cairn's block and from naive RAG's, and judge both. It makes four model"
                + " calls for each question.")
public final class AnswersCommand extends Benchmark {
    @Mixin
    DataOptions data;

    @Mixin
    Account account;

    @Mixin
    ModelOptions models;

    /** An unreadable verdict counts as wrong. */
    record Result(String dataSet, int budgetChars, List<Scores> accuracy, long unreadableVerdicts) {
        String text() {
            return "%s: answers judged right (%%), from %d characters of records; unreadable verdicts: %d%n%n%s%n"
                    .formatted(dataSet, budgetChars, unreadableVerdicts, Scores.table(accuracy));
        }
    }

    record AnswersReport(String model, String judgeModel, List<Result> dataSets) implements Report {
        @Override
        public String text() {
            return dataSets.stream().map(Result::text).collect(Collectors.joining()) + "Answered by " + model
                    + ", judged by " + judgeModel + ".";
        }
    }

    @Override
    protected Report measure(Progress progress) {
        Examiner examiner = models.examiner();
        List<Corpus> corpora = data.readAtLeastOne();
        CairnServer server = account.open();
        corpora.forEach(corpus -> server.load(corpus, progress));
        return new AnswersReport(
                examiner.answerer().name(),
                examiner.judge().name(),
                corpora.stream()
                        .map(corpus -> examine(corpus, server, examiner, progress))
                        .toList());
    }

    private Result examine(Corpus corpus, CairnServer server, Examiner examiner, Progress progress) {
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
            cairn.add(examiner.examine(probe.question(), block));
            naive.add(examiner.examine(probe.question(), NaiveRag.records(probe.conversation(), nearest, budget)));
            progress.step(corpus.name() + ": questions answered", cairn.size(), probes.size());
        }
        Map<String, double[]> shares = new LinkedHashMap<>();
        shares.put("cairn", shares(cairn));
        shares.put("naive-rag", shares(naive));
        return new Result(
                corpus.name(),
                budget,
                Scores.byCategory(
                        probes.stream()
                                .map(probe -> probe.question().category())
                                .toList(),
                        shares),
                Stream.concat(cairn.stream(), naive.stream())
                        .filter(Verdict.UNREADABLE::equals)
                        .count());
    }

    /** Those with a reference answer, which for a false premise is to decline. */
    private List<Probe> answerable(Corpus corpus) {
        List<Probe> probes = corpus.probes().stream()
                .filter(probe -> !probe.question().answer().isBlank())
                .toList();
        if (probes.isEmpty()) {
            throw CairnException.invalid("no_answers", "No question of " + corpus.name() + " has a reference answer.");
        }
        return data.choose(probes);
    }

    private static double[] shares(List<Verdict> verdicts) {
        return verdicts.stream()
                .mapToDouble(verdict -> verdict == Verdict.RIGHT ? 1 : 0)
                .toArray();
    }
}
