package dev.cairn.evals.recall;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.data.BuiltInDataSets;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.measure.EvidenceRecall;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Difference;
import dev.cairn.evals.report.ProgressLog;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/**
 * Measures {@link EvidenceRecall} (how much of the text that holds an answer a search returns) on each translation of
 * the built-in multilingual conversation.
 *
 * @param askedInEnglish the recall when the translated conversation is searched with the English questions
 * @param offTopicEmpty the percentage of off-topic questions that return nothing
 */
record LanguageRecall(
        String dataSet,
        double recall,
        Difference minusEnglish,
        double bm25Only,
        double askedInEnglish,
        double offTopicEmpty,
        double englishOffTopicEmpty) {
    static List<LanguageRecall> measure(CairnClient server, ProgressLog progress) {
        CairnSearch cairn = CairnSearch.asShipped(server);
        List<LanguageRecall> rows = new ArrayList<>();
        List<Double> english = List.of();
        for (BuiltInDataSets language : EnumSet.complementOf(EnumSet.of(BuiltInDataSets.CHINESE))) {
            DataSet set = language.languages(language);
            server.load(set.conversations(), progress);
            List<Double> own = shares(cairn, set, progress);
            english = language == BuiltInDataSets.ENGLISH ? own : english;
            rows.add(new LanguageRecall(
                    set.name(),
                    Statistics.percent(own),
                    Statistics.pairedDifference(own, english),
                    Statistics.percent(shares(CairnSearch.bm25Only(server), set, progress)),
                    Statistics.percent(shares(cairn, language.languages(BuiltInDataSets.ENGLISH), progress)),
                    percentEmpty(cairn, set, language),
                    percentEmpty(cairn, set, BuiltInDataSets.ENGLISH)));
        }
        return rows;
    }

    private static double percentEmpty(CairnSearch cairn, DataSet set, BuiltInDataSets askedIn) {
        return Statistics.percent(askedIn.offTopicOfLanguages().stream()
                .map(question -> cairn.search(set.conversations().get(0), question, set.budgetChars())
                                .isEmpty()
                        ? 1.0
                        : 0.0)
                .toList());
    }

    private static List<Double> shares(CairnSearch system, DataSet set, ProgressLog progress) {
        return progress.each(
                set.name() + ": questions asked",
                set.probes(),
                probe -> EvidenceRecall.of(
                        probe,
                        system.search(probe.conversation(), probe.question().text(), set.budgetChars()),
                        set.budgetChars()));
    }
}
