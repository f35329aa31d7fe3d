package dev.cairn.search.lexical;

import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.KeywordSearchRepository;
import dev.cairn.store.index.KeywordSearchRepository.Clause;
import dev.cairn.store.index.KeywordSearchRepository.LexicalMatch;
import dev.cairn.store.index.SearchResultLimits;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;

/** Runs the keyword search: analyses the text, weighs its terms, selects entries and scores them. */
@Singleton
public class KeywordSearch {
    /**
     * The best passages and memories by keyword score.
     *
     * @param totalWeight the summed weight of all the query's terms
     * @param knownShare the share of {@code totalWeight} that comes from terms which are common in the searched scopes
     * @param allTermsKnown whether every term of the query occurs in the searched scopes
     */
    public record LexicalResult(List<LexicalMatch> hits, double totalWeight, double knownShare, boolean allTermsKnown) {
        public static final LexicalResult NONE = new LexicalResult(List.of(), 0, 0, false);
    }

    private final KeywordSearchRepository leg;

    KeywordSearch(KeywordSearchRepository leg) {
        this.leg = leg;
    }

    public LexicalResult search(EntryFilter filter, String text, SearchResultLimits limits) {
        // With a narrow filter, every entry that matches is scored. The shortcut of scoring only the likely best
        // ignores the filter, and so might pick only entries that the filter rejects.
        return search(filter, text, limits, filter.isNarrow() ? LexicalQuery::everyMatch : LexicalQuery::likelyBest);
    }

    /** Scores only the few entries that share the text's rarest words. */
    public LexicalResult searchNearby(EntryFilter filter, String text, SearchResultLimits limits) {
        return search(filter, text, limits, LexicalQuery::nearby);
    }

    private LexicalResult search(
            EntryFilter filter,
            String text,
            SearchResultLimits limits,
            Function<LexicalQuery, List<Clause>> selection) {
        List<QueryTerm> terms = QueryTerm.of(text);
        if (terms.isEmpty()) {
            return LexicalResult.NONE;
        }
        LexicalQuery query = LexicalQuery.of(
                terms,
                leg.frequencies(
                        filter.view(),
                        terms.stream()
                                .flatMap(term -> term.forms().stream())
                                .distinct()
                                .toList()),
                filter.view().entries());
        if (query.terms().isEmpty()) {
            return LexicalResult.NONE;
        }
        List<Clause> clauses = selection.apply(query);
        List<LexicalMatch> hits = leg.search(filter, query.terms(), clauses, limits);
        if (hits.isEmpty() && !clauses.equals(query.everyMatch())) {
            hits = leg.search(filter, query.terms(), query.everyMatch(), limits);
        }
        return new LexicalResult(hits, query.totalWeight(), query.knownShare(), query.allTermsKnown());
    }
}
