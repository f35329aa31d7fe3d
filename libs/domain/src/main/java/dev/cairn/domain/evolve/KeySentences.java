package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.Sentences;
import dev.cairn.models.injection.PlantedInstructions;
import dev.cairn.search.analysis.TermCounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Picks the sentences that cover most of what a conversation keeps coming back to. */
final class KeySentences {
    /** A longer one is code or a log, and half a sentence can mean its opposite. */
    private static final int MAX_SENTENCE_CHARS = 280;

    private static final int MIN_TERMS = 3;

    /** What the user said is the record; what the assistant said may be only a suggestion. */
    private static final double ASSISTANT_WEIGHT = 0.5;

    private record Sentence(int position, Role role, String line, Set<String> terms) {}

    private KeySentences() {}

    /** Whole sentences with their speaker's role, in the order they were said, within {@code maxChars} in all. */
    static List<String> of(List<Turn> turns, int maxChars) {
        List<Sentence> left = sentences(turns);
        Map<String, Integer> uncovered = new HashMap<>();
        left.forEach(sentence -> sentence.terms().forEach(term -> uncovered.merge(term, 1, Integer::sum)));
        Map<Integer, String> chosen = new TreeMap<>();
        int room = maxChars;
        while (!left.isEmpty()) {
            Sentence best = Collections.max(left, Comparator.comparingDouble(sentence -> worth(sentence, uncovered)));
            if (worth(best, uncovered) == 0) {
                break;
            }
            left.remove(best);
            if (best.line().length() <= room
                    && PlantedInstructions.find(best.line()).isEmpty()) {
                chosen.put(best.position(), best.line());
                room -= best.line().length();
                uncovered.keySet().removeAll(best.terms());
            }
            int fits = room;
            left.removeIf(sentence -> sentence.line().length() > fits);
        }
        return List.copyOf(chosen.values());
    }

    private static List<Sentence> sentences(List<Turn> turns) {
        List<Sentence> sentences = new ArrayList<>();
        for (Turn turn : turns) {
            for (String text : Sentences.of(turn.text())) {
                Set<String> terms = TermCounts.of(text).counts().keySet();
                // A line that begins with ">" is someone else's words.
                if (text.length() <= MAX_SENTENCE_CHARS && terms.size() >= MIN_TERMS && !text.startsWith(">")) {
                    sentences.add(new Sentence(
                            sentences.size(), turn.role(), turn.role().label() + ": " + text, terms));
                }
            }
        }
        return sentences;
    }

    private static double worth(Sentence sentence, Map<String, Integer> uncovered) {
        double covered = sentence.terms().stream()
                .mapToDouble(term -> Math.log1p(uncovered.getOrDefault(term, 0)))
                .sum();
        return covered / Math.sqrt(sentence.terms().size()) * (sentence.role() == Role.USER ? 1 : ASSISTANT_WEIGHT);
    }
}
