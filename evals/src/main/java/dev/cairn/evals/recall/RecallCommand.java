package dev.cairn.evals.recall;

import dev.cairn.evals.cairn.Account;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.data.CodingSet;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.data.Language;
import dev.cairn.evals.data.OffTopicSet;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Trial;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "recall",
        description = "Evidence in the default block, and evidence recall within a budget beside dense-only and"
                + " BM25-only search. The built-in coding conversations and off-topic questions are always included.")
public final class RecallCommand extends Benchmark {
    @Mixin
    DataOptions data;

    @Mixin
    Account account;

    @Override
    protected Report measure(Progress progress) {
        Corpus english = CodingSet.in(Language.ENGLISH);
        Corpus chinese = CodingSet.in(Language.CHINESE);
        List<Corpus> corpora =
                Stream.concat(data.read().stream(), Stream.of(english, chinese)).toList();
        CairnServer server = account.open();
        corpora.forEach(corpus -> server.load(corpus, progress));

        CairnSearch cairn = CairnSearch.asShipped(server);
        List<CairnSearch> contenders = List.of(cairn, CairnSearch.denseOnly(server), CairnSearch.bm25Only(server));
        List<Trial> trials = new ArrayList<>();
        List<DefaultBlock> blocks = new ArrayList<>();
        List<OffTopic> offTopic = new ArrayList<>();
        for (Corpus corpus : corpora) {
            List<Corpus.Probe> probes = data.choose(corpus.probesWithEvidence());
            blocks.add(DefaultBlock.ask(server, corpus, probes, progress));
            trials.add(Trial.run(corpus, probes, contenders, progress));
            Language language = corpus.equals(chinese) ? Language.CHINESE : Language.ENGLISH;
            offTopic.add(OffTopic.ask(cairn, corpus, OffTopicSet.in(language)));
        }
        return new RecallReport(
                blocks,
                trials.stream().map(Trial::result).toList(),
                offTopic,
                Statistics.pairedDifference(
                        trials.get(corpora.indexOf(chinese)).recallOf(cairn),
                        trials.get(corpora.indexOf(english)).recallOf(cairn)),
                cairn.conditions());
    }
}
