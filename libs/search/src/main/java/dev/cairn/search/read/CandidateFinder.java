package dev.cairn.search.read;

import dev.cairn.search.Leg;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.lexical.KeywordSearch;
import dev.cairn.search.lexical.KeywordSearch.LexicalResult;
import dev.cairn.search.rank.LegUse;
import dev.cairn.search.rank.MatchScores;
import dev.cairn.search.rank.PassageTrait;
import dev.cairn.search.rank.QueryPlan;
import dev.cairn.search.rank.QueryPlan.WordingCue;
import dev.cairn.search.rank.ScoreFusion;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexedMemory;
import dev.cairn.store.index.IndexedPassage;
import dev.cairn.store.index.KeywordSearchRepository.LexicalMatch;
import dev.cairn.store.index.RankingDataRepository;
import dev.cairn.store.index.SearchResultLimits;
import dev.cairn.store.index.VectorSearchRepository;
import dev.cairn.store.index.VectorSearchRepository.VectorMatch;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs keyword search and vector search, and reads what ranking needs to know about their hits. */
@Singleton
class CandidateFinder {
    /**
     * The surrounding turns are loaded for this many top passages of keyword search, and of vector search. Ranking
     * passes part of a match's score to those turns, but a weaker match passes too little to get them shown.
     */
    private static final int WITH_NEIGHBOURS = 30;

    private static final int MEMORIES = 50;
    private static final int PERIOD_PASSAGES = 30;

    /** This many passages are fetched for a query that only names a time, or asks to list, say, unfinished work. */
    private static final int LISTED_PASSAGES = 100;

    /** The results of vector search. {@code timely} lists the best passages from the period that the query mentions. */
    private record DenseHits(List<VectorMatch> nearest, List<VectorMatch> timely) {
        static final DenseHits NONE = new DenseHits(List.of(), List.of());
    }

    private final KeywordSearch lexical;
    private final VectorSearchRepository dense;
    private final QueryEmbedder vectors;
    private final RankingDataRepository rows;
    private final SearchTimer timer;

    CandidateFinder(
            KeywordSearch lexical,
            VectorSearchRepository dense,
            QueryEmbedder vectors,
            RankingDataRepository rows,
            SearchTimer timer) {
        this.timer = timer;
        this.lexical = lexical;
        this.dense = dense;
        this.vectors = vectors;
        this.rows = rows;
    }

    /** Starts embedding the text, unless the search needs no vector. The result is for {@link #run}. */
    CompletableFuture<Optional<float[]>> startEmbedding(IndexView view, SearchQuery query, String text) {
        return query.onlyLeg() == Leg.LEXICAL || view.entries() == 0
                ? CompletableFuture.completedFuture(Optional.empty())
                : vectors.start(view, text);
    }

    FoundEntries run(
            EntryFilter filter, SearchQuery query, QueryPlan plan, CompletableFuture<Optional<float[]>> embedding) {
        LegUse lexicalChannel = query.onlyLeg() == Leg.DENSE ? LegUse.OFF : LegUse.OK;
        if (filter.view().entries() == 0) {
            LegUse denseChannel = denseChannel(query, filter, vectors.available(filter.view()));
            return new FoundEntries(plan, filter, Map.of(), Map.of(), Map.of(), lexicalChannel, denseChannel, 0, false);
        }
        SearchResultLimits limits = limits(query);
        Function<Optional<float[]>, DenseHits> denseLeg = found ->
                found.map(vector -> byMeaning(filter, plan, vector, limits)).orElse(DenseHits.NONE);
        // The two searches run in parallel, except in a transaction, whose changes another thread would not see.
        CompletableFuture<DenseHits> parallel =
                !query.nearby() && QuarkusTransaction.getStatus() == Status.STATUS_NO_TRANSACTION
                        ? embedding.thenApply(denseLeg)
                        : null;
        LexicalResult byTerms = lexicalChannel == LegUse.OFF
                ? LexicalResult.NONE
                : timer.of(
                        "lexical",
                        () -> query.nearby()
                                ? lexical.searchNearby(filter, plan.lexicalText(), limits)
                                : lexical.search(filter, plan.lexicalText(), limits));
        Optional<float[]> vector = embedding.join();
        DenseHits denseHits = query.nearby()
                ? vector.map(found -> cosines(filter, found, byTerms)).orElse(DenseHits.NONE)
                : parallel == null ? denseLeg.apply(vector) : resultOf(parallel);
        List<VectorMatch> nearest = denseHits.nearest();
        List<VectorMatch> timely = denseHits.timely();
        List<VectorMatch> byMeaning =
                Stream.concat(nearest.stream(), timely.stream()).toList();
        Map<Long, MatchScores> matches = matches(byTerms, byMeaning);
        Set<Long> memoryIds = new HashSet<>();
        byTerms.hits().stream().filter(LexicalMatch::memory).forEach(hit -> memoryIds.add(hit.entryId()));
        byMeaning.stream().filter(VectorMatch::memory).forEach(hit -> memoryIds.add(hit.entryId()));
        Map<Long, IndexedMemory> memories = new LinkedHashMap<>();
        rows.memories(filter, memoryIds).stream()
                .filter(memory -> query.prompt() == null || PromptHitFilter.isTrusted(memory.memory()))
                .forEach(memory -> memories.put(memory.entryId(), memory));

        Set<Long> passageIds = new HashSet<>(matches.keySet());
        passageIds.removeAll(memoryIds);
        QueryPlan understood = vector.filter(found -> query.onlyLeg() == null)
                .map(found -> plan.ofKind(vectors.kindOf(filter.view(), found)))
                .orElse(plan);
        Set<Long> leading = new HashSet<>();
        if (query.onlyLeg() == null && limits.passages() > 0) {
            Stream.of(
                            byTerms.hits().stream().map(LexicalMatch::entryId),
                            nearest.stream().map(VectorMatch::entryId),
                            timely.stream().map(VectorMatch::entryId))
                    .flatMap(ids -> ids.filter(passageIds::contains).limit(WITH_NEIGHBOURS))
                    .forEach(leading::add);
            memories.values().forEach(memory -> leading.addAll(memory.citedEntries()));
            PassageTrait listed = understood.kind().listed();
            if (listed != null) {
                leading.addAll(rows.latestWith(filter, listed.bit(), LISTED_PASSAGES));
            }
        }
        Map<Long, IndexedPassage> passages = new LinkedHashMap<>();
        passageIds.addAll(leading);
        rows.passagesAround(filter, passageIds, leading).stream()
                .filter(passage -> PromptHitFilter.admits(query.prompt(), filter.view(), passage))
                .forEach(passage -> passages.put(passage.entryId(), passage));
        LegUse denseChannel = denseChannel(query, filter, vector.isPresent());
        return new FoundEntries(
                understood,
                filter,
                matches,
                passages,
                memories,
                lexicalChannel,
                denseChannel,
                byTerms.knownShare(),
                byTerms.allTermsKnown());
    }

    private DenseHits byMeaning(EntryFilter filter, QueryPlan plan, float[] vector, SearchResultLimits limits) {
        return new DenseHits(
                timer.of("dense", () -> dense.search(filter, vector, limits)),
                limits.passages() > 0 ? inPeriod(filter, plan, vector) : List.of());
    }

    /** Compares the query's vector with the keyword hits alone. */
    private DenseHits cosines(EntryFilter filter, float[] vector, LexicalResult byTerms) {
        List<Long> ids = byTerms.hits().stream().map(LexicalMatch::entryId).toList();
        return new DenseHits(
                dense.cosines(filter, vector, ids).stream()
                        .sorted(Comparator.comparingDouble(VectorMatch::cosine).reversed())
                        .toList(),
                List.of());
    }

    private static DenseHits resultOf(CompletableFuture<DenseHits> leg) {
        try {
            return leg.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private List<VectorMatch> inPeriod(EntryFilter filter, QueryPlan plan, float[] vector) {
        QueryPlan.Period period = plan.period();
        int limit = plan.hasCue(WordingCue.TIME_ONLY) ? LISTED_PASSAGES : PERIOD_PASSAGES;
        return period == null ? List.of() : dense.searchPeriod(filter, vector, period.from(), period.to(), limit);
    }

    /**
     * Returns how many entries each of the two searches fetches. The number of passages is fixed, because it affects
     * the combined scores.
     */
    private static SearchResultLimits limits(SearchQuery query) {
        ResultBudget budget = query.budget();
        return new SearchResultLimits(
                budget.turns() == 0 ? 0 : ScoreFusion.DEPTH,
                budget.memories() == 0 ? 0 : Math.max(MEMORIES, budget.memories()));
    }

    private static Map<Long, MatchScores> matches(LexicalResult byTerms, List<VectorMatch> byMeaning) {
        Map<Long, MatchScores> matches = new HashMap<>();
        for (LexicalMatch hit : byTerms.hits()) {
            double share = hit.matchedWeight() / byTerms.totalWeight();
            matches.put(hit.entryId(), new MatchScores(hit.score(), share, hit.exact(), OptionalDouble.empty()));
        }
        for (VectorMatch hit : byMeaning) {
            MatchScores terms = matches.getOrDefault(hit.entryId(), MatchScores.NONE);
            matches.put(
                    hit.entryId(),
                    new MatchScores(
                            terms.bm25(), terms.termShare(), terms.exactIdentifier(), OptionalDouble.of(hit.cosine())));
        }
        return matches;
    }

    private static LegUse denseChannel(SearchQuery query, EntryFilter filter, boolean embedded) {
        if (query.onlyLeg() == Leg.LEXICAL) {
            return LegUse.OFF;
        }
        if (!embedded) {
            return LegUse.FAILED;
        }
        return filter.view().hasAllVectors() ? LegUse.OK : LegUse.PARTIAL;
    }
}
