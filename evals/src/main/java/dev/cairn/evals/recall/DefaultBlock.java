package dev.cairn.evals.recall;

import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.Corpus.Probe;
import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.measure.EvidenceRecall;
import dev.cairn.evals.measure.Scores;
import dev.cairn.evals.report.Progress;
import java.util.List;
import java.util.Map;

/** Evidence in the block of a search with no options, which is what an agent gets. */
record DefaultBlock(String dataSet, long meanChars, List<Scores> evidence) {
    static DefaultBlock ask(CairnServer server, Corpus corpus, List<Probe> probes, Progress progress) {
        double[] found = new double[probes.size()];
        long chars = 0;
        for (int question = 0; question < found.length; question++) {
            Probe probe = probes.get(question);
            String block = BlockText.cut(
                    server.search(probe.conversation(), probe.question().text()), BlockText.SEARCH_CHARS);
            found[question] = EvidenceRecall.inBlock(probe, block);
            chars += block.length();
            progress.step(corpus.name() + ": default blocks read", question + 1, found.length);
        }
        List<String> categories =
                probes.stream().map(probe -> probe.question().category()).toList();
        return new DefaultBlock(
                corpus.name(), chars / found.length, Scores.byCategory(categories, Map.of("cairn", found)));
    }

    String text() {
        return "%s: evidence in the default block (%%), which held %d characters on average\n\n%s"
                .formatted(dataSet, meanChars, Scores.table(evidence));
    }
}
