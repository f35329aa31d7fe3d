package dev.cairn.search.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.search.lexical.KeywordSearch;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexViewFactory;
import dev.cairn.store.index.IndexedMemory;
import dev.cairn.store.index.RankingDataRepository;
import dev.cairn.store.index.SearchResultLimits;
import dev.cairn.store.index.VectorSearchRepository;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Finds the stored memories that a new memory may repeat or contradict. It runs in the caller's transaction and calls
 * no model.
 */
@Singleton
public class SimilarMemorySearch {
    private final IndexViewFactory views;
    private final KeywordSearch lexical;
    private final VectorSearchRepository dense;
    private final RankingDataRepository rows;

    SimilarMemorySearch(
            IndexViewFactory views, KeywordSearch lexical, VectorSearchRepository dense, RankingDataRepository rows) {
        this.views = views;
        this.lexical = lexical;
        this.dense = dense;
        this.rows = rows;
    }

    /**
     * Returns the most similar memories that are valid now in exactly this scope, the most similar first. There is no
     * minimum similarity.
     */
    public List<MemorySimilarity> of(
            Visibility visibility, ScopeRef scopeRef, Claim claim, Optional<Embedding> embedding, int limit) {
        IndexView view = views.ofScope(visibility, scopeRef);
        if (view.memories() == 0) {
            return List.of();
        }
        EntryFilter filter = EntryFilter.current(view);
        SearchResultLimits limits = new SearchResultLimits(0, limit);
        Set<Long> found = new HashSet<>();
        lexical.search(filter, claim.content(), limits).hits().forEach(hit -> found.add(hit.entryId()));
        Map<Long, Double> cosines = new HashMap<>();
        embedding.filter(given -> isOfActiveModel(given, view)).ifPresent(given -> {
            dense.search(filter, given.vector(), limits).forEach(hit -> found.add(hit.entryId()));
            dense.cosines(filter, given.vector(), List.copyOf(found))
                    .forEach(hit -> cosines.put(hit.entryId(), hit.cosine()));
        });
        Set<String> terms = TermCounts.distinct(claim.content());
        return rows.memories(filter, found).stream()
                .map(memory -> neighbour(memory, cosines, terms))
                .sorted(Comparator.comparingDouble((MemorySimilarity near) ->
                                -Math.max(near.cosine().orElse(0), near.termOverlap()))
                        .thenComparingLong(near -> near.id().value()))
                .limit(limit)
                .toList();
    }

    private static boolean isOfActiveModel(Embedding embedding, IndexView view) {
        return view.model()
                .filter(model ->
                        model.name().equals(embedding.model()) && model.dimension() == embedding.vector().length)
                .isPresent();
    }

    private static MemorySimilarity neighbour(IndexedMemory found, Map<Long, Double> cosines, Set<String> terms) {
        Set<String> theirs = TermCounts.distinct(found.memory().claim().content());
        long shared = theirs.stream().filter(terms::contains).count();
        Double cosine = cosines.get(found.entryId());
        return new MemorySimilarity(
                found.memory().id(),
                cosine == null ? OptionalDouble.empty() : OptionalDouble.of(cosine),
                shared / (double) Math.max(1, terms.size() + theirs.size() - shared));
    }
}
