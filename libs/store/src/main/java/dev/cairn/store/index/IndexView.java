package dev.cairn.store.index;

import dev.cairn.core.scope.ScopeRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The part of the index that one search may read. Every query over entries needs one, and only {@link IndexViewFactory} makes
 * one, from a visibility.
 */
public final class IndexView {
    /**
     * One scope's share of the index.
     *
     * @param embedded how many of its entries have a vector of the active model, or need none
     * @param inPublicSpace whether everyone can read it, in which case it is never injected
     * @param erasures its space's erasure counter
     * @param anyDeleted whether its space holds a deleted memory, without which no passage needs checking
     */
    public record Part(
            ScopeRef scopeRef,
            long passages,
            long memories,
            long totalLength,
            long embedded,
            boolean passageGraph,
            boolean memoryGraph,
            boolean inPublicSpace,
            long erasures,
            boolean anyDeleted,
            Set<String> speakers) {
        public long entries() {
            return passages + memories;
        }
    }

    private final List<Part> parts;
    private final Optional<EmbeddingModel> model;

    IndexView(List<Part> parts, Optional<EmbeddingModel> model) {
        this.parts = List.copyOf(parts);
        this.model = model;
    }

    public List<Part> parts() {
        return parts;
    }

    /** The active model. */
    public Optional<EmbeddingModel> model() {
        return model;
    }

    public IndexView withoutPublicSpace() {
        return new IndexView(
                parts.stream().filter(part -> !part.inPublicSpace()).toList(), model);
    }

    public long entries() {
        return parts.stream().mapToLong(Part::entries).sum();
    }

    public boolean hasAllVectors() {
        return parts.stream().allMatch(part -> part.embedded() >= part.entries());
    }

    /** Returns the spaces in which the view covers more than one scope besides {@code global}. */
    List<Long> spacesSearchedWidely() {
        Map<Long, Long> scopes = parts.stream()
                .collect(Collectors.groupingBy(part -> part.scopeRef().spaceId(), Collectors.counting()));
        return scopes.entrySet().stream()
                .filter(space -> space.getValue() > 2)
                .map(Map.Entry::getKey)
                .toList();
    }

    public long memories() {
        return parts.stream().mapToLong(Part::memories).sum();
    }

    public boolean anyDeleted() {
        return parts.stream().anyMatch(Part::anyDeleted);
    }

    long[] scopeIds() {
        return parts.stream().mapToLong(part -> part.scopeRef().id()).toArray();
    }

    double averageLength() {
        return Math.max(1, parts.stream().mapToLong(Part::totalLength).sum() / (double) Math.max(1, entries()));
    }
}
