package dev.cairn.evals.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Holds a benchmark's labelled conversations, and the number of characters that a system may return for each question.
 */
public record DataSet(String name, int budgetChars, List<LabelledConversation> conversations) {
    /** Pairs a question with the conversation that it asks about. */
    public record Probe(LabelledConversation conversation, LabelledQuestion question) {}

    public List<Probe> probes() {
        return conversations.stream()
                .flatMap(conversation ->
                        conversation.questions().stream().map(question -> new Probe(conversation, question)))
                .toList();
    }

    /** Returns the questions that have labelled evidence turns. Recall is measured only on these questions. */
    public List<Probe> probesWithEvidence() {
        return probes().stream()
                .filter(probe -> !probe.question().evidence().isEmpty())
                .toList();
    }

    public int turnCount() {
        return conversations.stream()
                .mapToInt(conversation -> conversation.turns().size())
                .sum();
    }

    /** Returns a seeded random sample of at most {@code count} items, in their original order. */
    public static <T> List<T> sample(List<T> items, int count, long seed) {
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, items.size()).boxed().toList());
        Collections.shuffle(places, new Random(seed));
        return places.stream().limit(count).sorted().map(items::get).toList();
    }
}
