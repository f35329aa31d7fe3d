package dev.cairn.search.lexical;

import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.store.index.LexicalSearchRepository.Clause;
import dev.cairn.store.index.LexicalSearchRepository.WeightedTerm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A query's terms with their IDF, and the choice of which entries are worth scoring. */
final class LexicalQuery {
    /**
     * Only this many of a query's rarest terms are used. A query can be a whole prompt, and more terms only cost time.
     */
    private static final int MAX_TERMS = 48;

    /**
     * An identifier that is in more entries than this is too common for an exact-match bonus, and ranks like any word.
     */
    private static final int MAX_EXACT_ENTRIES = 20;

    /** About this many entries are selected for scoring by single terms, and as many again by pairs of terms. */
    private static final int CANDIDATES = 1000;

    /** The same for a search of only the entries nearest to a text. */
    private static final int NEARBY_CANDIDATES = 100;

    /**
     * A word counts as fully in use if it is in one of this many entries, since a large store has almost any word once.
     */
    private static final double IN_USE_PER = 300;

    private record Known(WeightedTerm term, long entries) {}

    private final List<Known> rarestFirst;
    private final long entries;
    private final double totalWeight;
    private final boolean allTermsKnown;

    private LexicalQuery(List<Known> rarestFirst, long entries, double totalWeight, boolean allTermsKnown) {
        this.rarestFirst = rarestFirst;
        this.entries = entries;
        this.totalWeight = totalWeight;
        this.allTermsKnown = allTermsKnown;
    }

    static LexicalQuery of(List<QueryTerm> terms, Map<String, Long> frequencies, long entries) {
        List<Known> known = new ArrayList<>();
        double totalWeight = 0;
        for (QueryTerm term : terms) {
            List<String> forms =
                    term.forms().stream().filter(frequencies::containsKey).toList();
            long holders =
                    Math.min(entries, forms.stream().map(frequencies::get).reduce(0L, Math::max));
            double weight = term.weight() * Math.log(1 + (entries - holders + 0.5) / (holders + 0.5));
            totalWeight += weight;
            if (holders > 0) {
                boolean exact = term.identifier() && holders <= MAX_EXACT_ENTRIES;
                known.add(new Known(new WeightedTerm(term.text(), forms, weight, exact), holders));
            }
        }
        List<Known> kept = known.stream()
                .sorted(Comparator.comparing((Known term) -> !term.term().exact())
                        .thenComparingLong(Known::entries))
                .limit(MAX_TERMS)
                .toList();
        return new LexicalQuery(kept, entries, totalWeight, known.size() == terms.size());
    }

    List<WeightedTerm> terms() {
        return rarestFirst.stream().map(Known::term).toList();
    }

    double totalWeight() {
        return totalWeight;
    }

    /** The weighted share of the query's terms that are in use, from 0 to 1. */
    double knownShare() {
        return rarestFirst.stream()
                        .mapToDouble(
                                known -> known.term().weight() * Math.min(1, IN_USE_PER * known.entries() / entries))
                        .sum()
                / totalWeight;
    }

    boolean allTermsKnown() {
        return allTermsKnown;
    }

    /** Selects every entry that holds any term. */
    List<Clause> everyMatch() {
        return singly(rarestFirst);
    }

    /**
     * Selects the entries that are likely to score best: those with a rare term or several common ones. It takes the
     * rarest single terms until the budget is used, and then the rarest pairs, assuming that terms are independent.
     */
    List<Clause> likelyBest() {
        return likelyBest(CANDIDATES);
    }

    /** Like {@link #likelyBest()}, with a small budget. An entry that holds all the terms is always selected. */
    List<Clause> nearby() {
        return likelyBest(NEARBY_CANDIDATES);
    }

    private List<Clause> likelyBest(int budget) {
        if (rarestFirst.size() == 1
                || Math.min(
                                entries,
                                rarestFirst.stream().mapToLong(Known::entries).sum())
                        <= 2L * budget) {
            return everyMatch();
        }
        int rare = 0;
        long selected = rarestFirst.get(0).entries();
        while (selected <= budget) {
            selected += rarestFirst.get(++rare).entries();
        }
        List<Clause> clauses = new ArrayList<>(singly(rarestFirst.subList(0, rare)));
        clauses.addAll(pairs(rarestFirst.subList(rare, rarestFirst.size()), budget));
        return clauses;
    }

    private static List<Clause> singly(List<Known> terms) {
        return terms.stream()
                .map(known -> new Clause(known.term().text(), List.of()))
                .toList();
    }

    private List<Clause> pairs(List<Known> common, int budget) {
        record Pair(int first, int second, double expected) {}
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < common.size(); i++) {
            for (int j = i + 1; j < common.size(); j++) {
                pairs.add(
                        new Pair(i, j, common.get(i).entries() * (common.get(j).entries() / (double) entries)));
            }
        }
        pairs.sort(Comparator.comparingDouble(Pair::expected));
        Map<Integer, List<String>> partners = new TreeMap<>();
        double expected = 0;
        for (Pair pair : pairs) {
            expected += pair.expected();
            if (expected > budget && !partners.isEmpty()) {
                break;
            }
            partners.computeIfAbsent(pair.first(), first -> new ArrayList<>())
                    .add(common.get(pair.second()).term().text());
        }
        return partners.entrySet().stream()
                .map(entry -> new Clause(common.get(entry.getKey()).term().text(), entry.getValue()))
                .toList();
    }
}
