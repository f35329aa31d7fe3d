package dev.cairn.store.index;

import dev.cairn.core.scope.ScopeRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The scopes of the index that one search may read. Every query over entries needs a view, and only
 * {@link IndexViewFactory} creates views, from the caller's visibility, so no query can skip the access check.
 */
public final class IndexView {
    /**
     * The statistics of one scope's part of the index.
     *
     * @param embedded how many of its entries have a vector of the active model, or need none
     * @param inPublicSpace whether the scope is in the space that every user can read; its entries are then never put
     *     into an agent's context unasked
     * @param erasures its space's erasure counter, which rises whenever text is erased there
     * @param anyDeleted whether its space has a deleted memory or a request to forget. Both hide passages from search,
     *     so the check for hidden passages is skipped if this is false.
     */
    public record ScopeIndex(
            ScopeRef scopeRef,
            long passages,
            long memories,
            long totalLength,
            long embedded,
            boolean hasPassageHnsw,
            boolean hasMemoryHnsw,
            boolean inPublicSpace,
            long erasures,
            boolean anyDeleted,
            Set<String> speakers) {
        public long entries() {
            return passages + memories;
        }
    }

    private final List<ScopeIndex> parts;
    private final Optional<EmbeddingModel> model;

    IndexView(List<ScopeIndex> parts, Optional<EmbeddingModel> model) {
        this.parts = List.copyOf(parts);
        this.model = model;
    }

    public List<ScopeIndex> parts() {
        return parts;
    }

    /** Returns the embedding model that queries use. */
    public Optional<EmbeddingModel> model() {
        return model;
    }

    public IndexView withoutPublicSpace() {
        return new IndexView(
                parts.stream().filter(part -> !part.inPublicSpace()).toList(), model);
    }

    public long entries() {
        return parts.stream().mapToLong(ScopeIndex::entries).sum();
    }

    public boolean hasAllVectors() {
        return parts.stream().allMatch(part -> part.embedded() >= part.entries());
    }

    /**
     * Returns the ids of the spaces in which the view covers more than two scopes. An ordinary search covers two: one
     * scope and {@code global}.
     */
    List<Long> spacesWithManyScopes() {
        Map<Long, Long> scopes = parts.stream()
                .collect(Collectors.groupingBy(part -> part.scopeRef().spaceId(), Collectors.counting()));
        return scopes.entrySet().stream()
                .filter(space -> space.getValue() > 2)
                .map(Map.Entry::getKey)
                .toList();
    }

    public long memories() {
        return parts.stream().mapToLong(ScopeIndex::memories).sum();
    }

    public boolean anyDeleted() {
        return parts.stream().anyMatch(ScopeIndex::anyDeleted);
    }

    long[] scopeIds() {
        return parts.stream().mapToLong(part -> part.scopeRef().id()).toArray();
    }

    double averageLength() {
        return Math.max(1, parts.stream().mapToLong(ScopeIndex::totalLength).sum() / (double) Math.max(1, entries()));
    }
}
