package dev.cairn.evals.recall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.cairn.MeasuredServerSetup;
import dev.cairn.evals.data.BuiltInDataSets;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.DataSet.Probe;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.measure.CategoryScores;
import dev.cairn.evals.measure.EvidenceRecall;
import dev.cairn.evals.measure.RecallComparison;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Statistics.Difference;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * Measures how many of the turns that hold each question's answer (its evidence) Cairn's search returns, compared with
 * vector search alone and keyword search alone.
 */
@Command(
        name = "recall",
        description = "Evidence in the default block, and evidence recall within a budget beside dense-only and"
                + " BM25-only search. The built-in conversations and off-topic questions are always included.")
public final class RecallBenchmark extends Benchmark {
    @Mixin
    DataOptions data;

    @Mixin
    AccountOptions account;

    /**
     * Reports how much evidence appears in the text of a search with default options, which is the text that an agent
     * gets.
     */
    record DefaultBlock(String dataSet, long meanChars, List<CategoryScores> evidence) {}

    /** Reports how often a question on a subject that the data never mentions correctly returns nothing. */
    record OffTopic(String dataSet, int questions, double emptyPercent) {}

    record RecallReport(
            List<DefaultBlock> defaultBlock,
            List<RecallComparison.Result> dataSets,
            List<OffTopic> offTopic,
            Difference chineseMinusEnglish,
            List<LanguageRecall> languages,
            MeasuredServerSetup conditions) {}

    @Override
    protected Record measure(ProgressLog progress) {
        DataSet english = BuiltInDataSets.ENGLISH.coding();
        DataSet chinese = BuiltInDataSets.CHINESE.coding();
        List<DataSet> sets =
                Stream.concat(data.read().stream(), Stream.of(english, chinese)).toList();
        CairnClient server = account.open();
        sets.forEach(set -> server.load(set.conversations(), progress));

        CairnSearch cairn = CairnSearch.asShipped(server);
        List<CairnSearch> systems = List.of(cairn, CairnSearch.denseOnly(server), CairnSearch.bm25Only(server));
        List<DefaultBlock> blocks = new ArrayList<>();
        List<RecallComparison> comparisons = new ArrayList<>();
        List<OffTopic> offTopic = new ArrayList<>();
        for (DataSet set : sets) {
            List<Probe> probes = data.choose(set.probesWithEvidence());
            blocks.add(defaultBlock(server, set, probes, progress));
            comparisons.add(RecallComparison.run(set, probes, systems, progress));
            offTopic.add(offTopic(cairn, set, set.equals(chinese) ? BuiltInDataSets.CHINESE : BuiltInDataSets.ENGLISH));
        }
        note("Evidence and recall are percentages. Leads and differences are in points [95% CI].");
        note("The built-in conversations and off-topic questions are model-written and model-labelled.");
        return new RecallReport(
                blocks,
                comparisons.stream().map(RecallComparison::result).toList(),
                offTopic,
                Statistics.pairedDifference(
                        comparisons.get(sets.indexOf(chinese)).sharesOf(cairn),
                        comparisons.get(sets.indexOf(english)).sharesOf(cairn)),
                LanguageRecall.measure(server, progress),
                cairn.conditions());
    }

    private static DefaultBlock defaultBlock(
            CairnClient server, DataSet set, List<Probe> probes, ProgressLog progress) {
        IntSummaryStatistics lengths = new IntSummaryStatistics();
        List<Double> found = progress.each(set.name() + ": default blocks read", probes, probe -> {
            JsonNode reply =
                    server.search(probe.conversation().scope(), probe.question().text());
            String block = BlockText.cut(reply, BlockText.SEARCH_CHARS);
            lengths.accept(block.length());
            return EvidenceRecall.inBlock(probe, block);
        });
        return new DefaultBlock(
                set.name(), (long) lengths.getAverage(), CategoryScores.of(probes, Map.of("cairn", found)));
    }

    /**
     * Asks each off-topic question once, rotating through the set's conversations, and reports how many return nothing.
     */
    private static OffTopic offTopic(CairnSearch cairn, DataSet set, BuiltInDataSets language) {
        List<Double> empty = new ArrayList<>();
        for (String question : language.offTopic()) {
            LabelledConversation conversation =
                    set.conversations().get(empty.size() % set.conversations().size());
            empty.add(cairn.search(conversation, question, set.budgetChars()).isEmpty() ? 1.0 : 0.0);
        }
        return new OffTopic(set.name(), empty.size(), Statistics.percent(empty));
    }
}
