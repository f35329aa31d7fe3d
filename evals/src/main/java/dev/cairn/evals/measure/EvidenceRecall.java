package dev.cairn.evals.measure;

import dev.cairn.evals.data.DataSet.Probe;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.measure.SearchSystem.Hit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Scores a search by its recall. A data set labels, for each question, the turns that hold the answer (its evidence).
 * Recall is the fraction of those turns that the search returned within a limit of characters. No LLM is involved.
 */
public final class EvidenceRecall {
    /**
     * A long turn counts as found once this many of its characters are shown, which proves that search found the right
     * place.
     */
    private static final int ENOUGH_CHARS = 300;

    /** A shorter turn counts as found once this fraction of it is shown, which allows for trimming and redaction. */
    private static final double ENOUGH_SHARE = 0.9;

    /** Sentences shorter than this, such as "Thanks!", are ignored because they can appear in a block by chance. */
    private static final int SENTENCE_CHARS = 20;

    private static final Pattern BETWEEN_SENTENCES = Pattern.compile("(?<=[.!?])\\s+|(?<=[。！？])|\\n");

    private EvidenceRecall() {}

    /**
     * Returns the recall of a block of text. An evidence turn counts as found if enough of its sentences appear in the
     * block.
     */
    public static double inBlock(Probe probe, String block) {
        String shown = singleSpaced(BlockText.unescape(block));
        List<String> gold = probe.question().evidence();
        long found = probe.conversation().turns().stream()
                .filter(turn -> gold.contains(turn.id()) && containsTurn(shown, turn.content()))
                .count();
        return (double) found / gold.size();
    }

    public static double of(Probe probe, List<Hit> hits, int budgetChars) {
        Map<String, Integer> shown = shownByTurn(hits, budgetChars);
        List<String> gold = probe.question().evidence();
        long found = probe.conversation().turns().stream()
                .filter(turn -> gold.contains(turn.id()) && shown.getOrDefault(turn.id(), 0) >= requiredChars(turn))
                .count();
        return (double) found / gold.size();
    }

    private static boolean containsTurn(String shown, String turn) {
        List<String> sentences = BETWEEN_SENTENCES
                .splitAsStream(turn)
                .map(EvidenceRecall::singleSpaced)
                .filter(sentence -> length(sentence) >= SENTENCE_CHARS)
                .toList();
        if (sentences.isEmpty()) {
            return shown.contains(singleSpaced(turn));
        }
        int all = sentences.stream().mapToInt(EvidenceRecall::length).sum();
        int found = sentences.stream()
                .filter(shown::contains)
                .mapToInt(EvidenceRecall::length)
                .sum();
        return found >= Math.min(ENOUGH_CHARS, ENOUGH_SHARE * all);
    }

    private static String singleSpaced(String text) {
        return text.strip().replaceAll("\\s+", " ");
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

    private static double requiredChars(LabelledConversation.Turn turn) {
        int length = length(turn.content());
        return length >= ENOUGH_CHARS ? ENOUGH_CHARS : ENOUGH_SHARE * length;
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
