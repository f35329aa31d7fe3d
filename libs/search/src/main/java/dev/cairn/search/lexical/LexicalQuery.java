package dev.cairn.search.lexical;

import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.store.index.KeywordSearchRepository.Clause;
import dev.cairn.store.index.KeywordSearchRepository.WeightedTerm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Weights a query's terms by inverse document frequency (IDF), and chooses which index entries are worth scoring. */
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

    /** Replaces {@link #CANDIDATES} in the cheaper selection that {@link #nearby} makes. */
    private static final int NEARBY_CANDIDATES = 100;

    /**
     * A word counts fully towards {@link #knownShare} if at least one in this many entries contains it. One occurrence
     * is not enough, since a large store contains almost any word once.
     */
    private static final double COMMON_ONE_IN = 300;

    private record IndexedTerm(WeightedTerm term, long entries) {}

    private final List<IndexedTerm> rarestFirst;
    private final long entries;
    private final double totalWeight;
    private final boolean allTermsKnown;

    private LexicalQuery(List<IndexedTerm> rarestFirst, long entries, double totalWeight, boolean allTermsKnown) {
        this.rarestFirst = rarestFirst;
        this.entries = entries;
        this.totalWeight = totalWeight;
        this.allTermsKnown = allTermsKnown;
    }

    static LexicalQuery of(List<QueryTerm> terms, Map<String, Long> frequencies, long entries) {
        List<IndexedTerm> known = new ArrayList<>();
        double totalWeight = 0;
        for (QueryTerm term : terms) {
            List<String> forms =
                    term.forms().stream().filter(frequencies::containsKey).toList();
            long frequency =
                    Math.min(entries, forms.stream().map(frequencies::get).reduce(0L, Math::max));
            double weight = term.weight() * Math.log(1 + (entries - frequency + 0.5) / (frequency + 0.5));
            totalWeight += weight;
            if (frequency > 0) {
                boolean exact = term.identifier() && frequency <= MAX_EXACT_ENTRIES;
                known.add(new IndexedTerm(new WeightedTerm(term.text(), forms, weight, exact), frequency));
            }
        }
        List<IndexedTerm> kept = known.stream()
                .sorted(Comparator.comparing((IndexedTerm term) -> !term.term().exact())
                        .thenComparingLong(IndexedTerm::entries))
                .limit(MAX_TERMS)
                .toList();
        return new LexicalQuery(kept, entries, totalWeight, known.size() == terms.size());
    }

    List<WeightedTerm> terms() {
        return rarestFirst.stream().map(IndexedTerm::term).toList();
    }

    double totalWeight() {
        return totalWeight;
    }

    /** Returns the weighted share of the query's terms that are common in the searched scopes, from 0 to 1. */
    double knownShare() {
        return rarestFirst.stream()
                        .mapToDouble(
                                known -> known.term().weight() * Math.min(1, COMMON_ONE_IN * known.entries() / entries))
                        .sum()
                / totalWeight;
    }

    boolean allTermsKnown() {
        return allTermsKnown;
    }

    /** Selects every entry that contains any of the terms. */
    List<Clause> everyMatch() {
        return singly(rarestFirst);
    }

    /**
     * Selects the entries that are likely to score best: those with a rare term or two common ones. It takes the rarest
     * terms until they cover about {@link #CANDIDATES} entries. It then does the same with pairs of the remaining
     * terms, estimating each pair's frequency as if terms were independent.
     */
    List<Clause> likelyBest() {
        return likelyBest(CANDIDATES);
    }

    /** Like {@link #likelyBest()}, but selects far fewer entries. An entry with all the terms is always selected. */
    List<Clause> nearby() {
        return likelyBest(NEARBY_CANDIDATES);
    }

    private List<Clause> likelyBest(int budget) {
        if (rarestFirst.size() == 1
                || Math.min(
                                entries,
                                rarestFirst.stream()
                                        .mapToLong(IndexedTerm::entries)
                                        .sum())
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

    private static List<Clause> singly(List<IndexedTerm> terms) {
        return terms.stream()
                .map(known -> new Clause(known.term().text(), List.of()))
                .toList();
    }

    private List<Clause> pairs(List<IndexedTerm> common, int budget) {
        record TermPair(int first, int second, double expected) {}
        List<TermPair> pairs = new ArrayList<>();
        for (int i = 0; i < common.size(); i++) {
            for (int j = i + 1; j < common.size(); j++) {
                pairs.add(new TermPair(
                        i, j, common.get(i).entries() * (common.get(j).entries() / (double) entries)));
            }
        }
        pairs.sort(Comparator.comparingDouble(TermPair::expected));
        Map<Integer, List<String>> partners = new TreeMap<>();
        double expected = 0;
        for (TermPair pair : pairs) {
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
