package dev.cairn.search.lexical;

import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.store.index.CandidateLimits;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.LexicalSearchRepository;
import dev.cairn.store.index.LexicalSearchRepository.Clause;
import dev.cairn.store.index.LexicalSearchRepository.LexicalMatch;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;

/** Runs the keyword search: analyses the text, weighs its terms, selects entries and scores them. */
@Singleton
public class LexicalSearch {
    /**
     * The best entries of each kind.
     *
     * @param totalWeight the weight of all the query's terms, of which each hit matched a part
     * @param knownShare the part of that weight which is in use anywhere in the view
     * @param allTermsKnown whether each term of the query is somewhere in the view
     */
    public record Result(List<LexicalMatch> hits, double totalWeight, double knownShare, boolean allTermsKnown) {
        public static final Result NONE = new Result(List.of(), 0, 0, false);
    }

    private final LexicalSearchRepository leg;

    LexicalSearch(LexicalSearchRepository leg) {
        this.leg = leg;
    }

    public Result search(EntryFilter filter, String text, CandidateLimits quota) {
        // Pruning ignores the filter and assumes that terms occur together, so it is skipped if it could find nothing.
        return search(filter, text, quota, filter.isNarrow() ? LexicalQuery::everyMatch : LexicalQuery::likelyBest);
    }

    /** Scores only the few entries that share the text's rarest words. */
    public Result searchNearby(EntryFilter filter, String text, CandidateLimits quota) {
        return search(filter, text, quota, LexicalQuery::nearby);
    }

    private Result search(
            EntryFilter filter, String text, CandidateLimits quota, Function<LexicalQuery, List<Clause>> selection) {
        List<QueryTerm> terms = QueryTerm.of(text);
        if (terms.isEmpty()) {
            return Result.NONE;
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
            return Result.NONE;
        }
        List<Clause> clauses = selection.apply(query);
        List<LexicalMatch> hits = leg.search(filter, query.terms(), clauses, quota);
        if (hits.isEmpty() && !clauses.equals(query.everyMatch())) {
            hits = leg.search(filter, query.terms(), query.everyMatch(), quota);
        }
        return new Result(hits, query.totalWeight(), query.knownShare(), query.allTermsKnown());
    }
}
