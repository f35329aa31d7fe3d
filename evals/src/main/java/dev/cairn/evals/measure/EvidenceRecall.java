package dev.cairn.evals.measure;

import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Corpus.Probe;
import dev.cairn.evals.measure.Contender.Hit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The share of a question's gold turns that were shown within the budget. No model judges it. */
public final class EvidenceRecall {
    /** A few sentences of a long turn: enough to show that the right place was found. */
    private static final int ENOUGH_CHARS = 300;

    /** A shorter turn must be shown whole, give or take trimming and redaction. */
    private static final double ENOUGH_SHARE = 0.9;

    private EvidenceRecall() {}

    public static double of(Probe probe, List<Hit> hits, int budgetChars) {
        Map<String, Integer> shown = shownByTurn(hits, budgetChars);
        List<String> gold = probe.question().evidence();
        long found = probe.conversation().turns().stream()
                .filter(turn -> gold.contains(turn.id()) && shown.getOrDefault(turn.id(), 0) >= enoughOf(turn))
                .count();
        return (double) found / gold.size();
    }

    private static Map<String, Integer> shownByTurn(List<Hit> hits, int budgetChars) {
        Map<String, Integer> shown = new HashMap<>();
        Set<Hit> seen = new HashSet<>();
        int spent = 0;
        for (Hit hit : hits) {
            int length = length(hit.text());
            spent += length;
            if (spent > budgetChars) {
                break;
            }
            if (hit.turnId() != null && seen.add(hit)) {
                shown.merge(hit.turnId(), length, Integer::sum);
            }
        }
        return shown;
    }

    private static double enoughOf(Conversation.Turn turn) {
        int length = length(turn.content());
        return length >= ENOUGH_CHARS ? ENOUGH_CHARS : ENOUGH_SHARE * length;
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
