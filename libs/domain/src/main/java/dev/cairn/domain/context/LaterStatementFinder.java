package dev.cairn.domain.context;

import dev.cairn.search.analysis.TermCounts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For a {@link UserStatement} (a sentence from a user's prompt), finds the later ones on the same subject, which may have
 * changed it. Vectors exist only for whole passages, and a passage often has several subjects. So the similarity of the
 * two passages is combined with the rare words that the two sentences share.
 */
final class LaterStatementFinder {
    private static final double WORDS_WEIGHT = 2;

    /**
     * How much the later statement's {@link UserStatement#score} adds to the similarity of two statements. The score is
     * capped at {@link #MAX_COUNTED_SCORE}.
     */
    private static final double SCORE_WEIGHT = 0.06;

    private static final double MAX_COUNTED_SCORE = 4;

    /**
     * Replaces {@link #SCORE_WEIGHT} when the score is negative, which indicates small talk. It lowers the similarity
     * sharply, because any small talk resembles other small talk.
     */
    private static final double SMALL_TALK_WEIGHT = 0.2;

    /** Two statements with at least this similarity are on the same subject. */
    private static final double SAME_SUBJECT = 0.68;

    /** Gives the cosine similarity of the passages that contain two statements, or zero if it is low or unknown. */
    interface PassageSimilarity {
        double of(UserStatement earlier, UserStatement later);
    }

    private final List<UserStatement> said;
    private final PassageSimilarity similarity;
    private final List<Set<String>> terms;
    private final Map<String, Double> weights = new HashMap<>();
    private final double[] lengths;
    private final Map<UserStatement, Optional<UserStatement>> found = new HashMap<>();

    /** Takes the statements in the order that they were said. */
    LaterStatementFinder(List<UserStatement> said, PassageSimilarity similarity) {
        this.said = said;
        this.similarity = similarity;
        terms = said.stream()
                .map(statement -> TermCounts.distinct(statement.text()))
                .toList();
        terms.forEach(own -> own.forEach(term -> weights.merge(term, 1.0, Double::sum)));
        weights.replaceAll((term, frequency) -> Math.pow(Math.log((said.size() + 20) / frequency), 2));
        lengths = terms.stream()
                .mapToDouble(own -> Math.sqrt(1 + shared(own, own)))
                .toArray();
    }

    /**
     * Returns up to two later statements on this statement's subject. The first is the most similar later statement.
     * The search then repeats from each statement found, and the end of that chain is the second.
     */
    List<UserStatement> after(UserStatement statement) {
        List<UserStatement> chain = Stream.iterate(
                        next(statement), Optional::isPresent, later -> later.flatMap(this::next))
                .map(Optional::orElseThrow)
                .toList();
        return chain.size() <= 2 ? chain : List.of(chain.get(0), chain.get(chain.size() - 1));
    }

    private Optional<UserStatement> next(UserStatement statement) {
        return found.computeIfAbsent(statement, earlier -> {
            int place = said.indexOf(earlier);
            return IntStream.range(place + 1, said.size())
                    .filter(other -> said.get(other).isQuote()
                            && said.get(other).turn().id() != earlier.turn().id())
                    .mapToObj(other -> Map.entry(said.get(other), likeness(place, other)))
                    .filter(other -> other.getValue() >= SAME_SUBJECT)
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey);
        });
    }

    private double likeness(int earlier, int later) {
        double score = said.get(later).score();
        return WORDS_WEIGHT * shared(terms.get(earlier), terms.get(later)) / lengths[earlier] / lengths[later]
                + similarity.of(said.get(earlier), said.get(later))
                + (score < 0 ? SMALL_TALK_WEIGHT * score : SCORE_WEIGHT * Math.min(MAX_COUNTED_SCORE, score));
    }

    private double shared(Set<String> some, Set<String> others) {
        double sum = 0;
        for (String term : some) {
            sum += others.contains(term) ? weights.getOrDefault(term, 0.0) : 0;
        }
        return sum;
    }
}
