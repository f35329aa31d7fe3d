package dev.cairn.domain.context;

import dev.cairn.search.analysis.TermCounts;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the user's later statements on the same subject, which may have changed an earlier one. A passage often has
 * several subjects, so the passages' similarity is combined with the rare words that the two sentences share.
 */
final class LaterStatementFinder {
    private static final double WORDS_WEIGHT = 2;

    /** The weight of the later statement's own score, which counts up to {@link #FULL_WORTH}. */
    private static final double WORTH_WEIGHT = 0.06;

    private static final double FULL_WORTH = 4;

    /** Two statements with at least this similarity are on the same subject. */
    private static final double SAME_SUBJECT = 0.68;

    /** How many of the most similar later statements are taken. */
    private static final int LIKEST = 2;

    /** The cosine between the passages that hold two statements; zero if it is low or unknown. */
    interface Nearness {
        double of(Statement earlier, Statement later);
    }

    private final List<Statement> said;
    private final Nearness nearness;
    private final List<Set<String>> terms;
    private final Map<String, Double> weights = new HashMap<>();
    private final double[] lengths;
    private final Map<Statement, List<Statement>> found = new HashMap<>();

    /** Takes the statements in the order that they were said. */
    LaterStatementFinder(List<Statement> said, Nearness nearness) {
        this.said = said;
        this.nearness = nearness;
        terms = said.stream()
                .map(statement -> TermCounts.of(statement.text()).counts().keySet())
                .toList();
        terms.forEach(held -> held.forEach(term -> weights.merge(term, 1.0, Double::sum)));
        weights.replaceAll((term, holders) -> Math.pow(Math.log((said.size() + 20) / holders), 2));
        lengths = terms.stream()
                .mapToDouble(held -> Math.sqrt(1 + shared(held, held)))
                .toArray();
    }

    /** Returns the closest later statements on this subject, and the last one in the chain of such follow-ups. */
    List<Statement> after(Statement statement) {
        Set<Statement> later = new LinkedHashSet<>(next(statement));
        Statement last = statement;
        while (!next(last).isEmpty()) {
            last = next(last).get(0);
        }
        later.add(last);
        later.remove(statement);
        return List.copyOf(later);
    }

    /** Returns the later statements on the same subject, the most similar first. */
    private List<Statement> next(Statement statement) {
        return found.computeIfAbsent(statement, earlier -> {
            int place = said.indexOf(earlier);
            return IntStream.range(place + 1, said.size())
                    .filter(other -> said.get(other).isSaid()
                            && said.get(other).turn().id() != earlier.turn().id())
                    .mapToObj(other -> Map.entry(said.get(other), likeness(place, other)))
                    .filter(other -> other.getValue() >= SAME_SUBJECT)
                    .sorted(Map.Entry.<Statement, Double>comparingByValue().reversed())
                    .limit(LIKEST)
                    .map(Map.Entry::getKey)
                    .toList();
        });
    }

    private double likeness(int earlier, int later) {
        return WORDS_WEIGHT * shared(terms.get(earlier), terms.get(later)) / lengths[earlier] / lengths[later]
                + nearness.of(said.get(earlier), said.get(later))
                + WORTH_WEIGHT * Math.min(FULL_WORTH, said.get(later).worth());
    }

    private double shared(Set<String> some, Set<String> others) {
        double sum = 0;
        for (String term : some) {
            sum += others.contains(term) ? weights.getOrDefault(term, 0.0) : 0;
        }
        return sum;
    }
}
