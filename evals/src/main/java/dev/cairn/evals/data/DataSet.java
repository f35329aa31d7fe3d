package dev.cairn.evals.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A data set, and how many characters of evidence a system may return for each of its questions. */
public record DataSet(String name, int budgetChars, List<LabelledConversation> conversations) {
    /** A question, with the conversation that it is asked of. */
    public record Probe(LabelledConversation conversation, LabelledQuestion question) {}

    public List<Probe> probes() {
        return conversations.stream()
                .flatMap(conversation ->
                        conversation.questions().stream().map(question -> new Probe(conversation, question)))
                .toList();
    }

    /** The questions that have gold turns, which are the ones that recall is measured on. */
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

    /** At most {@code count} of the items, drawn by the seed and kept in their order. */
    public static <T> List<T> sample(List<T> items, int count, long seed) {
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, items.size()).boxed().toList());
        Collections.shuffle(places, new Random(seed));
        return places.stream().limit(count).sorted().map(items::get).toList();
    }
}
