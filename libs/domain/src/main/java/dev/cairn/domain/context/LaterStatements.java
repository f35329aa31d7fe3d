package dev.cairn.domain.context;

import dev.cairn.search.analysis.TermCounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Links a statement to what the user said on its subject afterwards, which may have changed it. */
final class LaterStatements {
    /** A change is often said in a few plain words, so a sentence of little worth may still be one. */
    private static final double LEAST_WORTH = -2.5;

    private static final int MOST_COMPARED = 3_000;

    /** The likeness from which two statements are on one subject. */
    private static final double SAME_SUBJECT = 0.2;

    /** A decision that was changed more often than this is shown with its first changes and its last. */
    private static final int LONGEST_CHAIN = 3;

    private final List<Statement> said;
    private final Map<Statement, Integer> places = new HashMap<>();
    private final List<Set<String>> terms = new ArrayList<>();
    private final Map<String, List<Integer>> holders = new HashMap<>();
    private final double[] lengths;

    /** Takes the statements as they were said, and those of them that links will be asked for. */
    LaterStatements(List<Statement> all, List<Statement> asked) {
        List<Statement> possible = all.stream()
                .filter(statement -> statement.worth() >= LEAST_WORTH)
                .toList();
        Set<Statement> older = Set.copyOf(asked);
        said = new ArrayList<>();
        for (int i = 0; i < possible.size(); i++) {
            Statement statement = possible.get(i);
            if (i >= possible.size() - MOST_COMPARED || older.contains(statement)) {
                int place = said.size();
                said.add(statement);
                places.put(statement, place);
                terms.add(TermCounts.of(statement.text()).counts().keySet());
                terms.get(place)
                        .forEach(term -> holders.computeIfAbsent(term, key -> new ArrayList<>())
                                .add(place));
            }
        }
        lengths = terms.stream()
                .mapToDouble(held ->
                        Math.sqrt(held.stream().mapToDouble(this::weight).sum()))
                .toArray();
    }

    /** The later word on the statement, then the later word on that, and so on. */
    List<Statement> after(Statement statement) {
        List<Statement> chain = new ArrayList<>();
        for (Optional<Statement> next = next(statement); next.isPresent(); next = next(next.get())) {
            if (chain.size() == LONGEST_CHAIN) {
                chain.remove(LONGEST_CHAIN - 1);
            }
            chain.add(next.get());
        }
        return chain;
    }

    private Optional<Statement> next(Statement statement) {
        int place = places.getOrDefault(statement, -1);
        Map<Integer, Double> likeness = new HashMap<>();
        for (String term : terms.get(place)) {
            for (int other : holders.getOrDefault(term, List.of())) {
                if (other > place
                        && said.get(other).turn().id() != statement.turn().id()) {
                    likeness.merge(other, weight(term) / lengths[place] / lengths[other], Double::sum);
                }
            }
        }
        return likeness.entrySet().stream()
                .filter(other -> other.getValue() >= SAME_SUBJECT)
                .max(Map.Entry.comparingByValue())
                .map(other -> said.get(other.getKey()));
    }

    /** The square of the term's inverse frequency. */
    private double weight(String term) {
        return Math.pow(
                Math.log((said.size() + 20.0)
                        / holders.getOrDefault(term, List.of()).size()),
                2);
    }
}
