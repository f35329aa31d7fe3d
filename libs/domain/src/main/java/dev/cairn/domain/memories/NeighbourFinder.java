package dev.cairn.domain.memories;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.Neighbour;
import dev.cairn.search.index.NeighbourSearch;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the active memories of a scope that are similar enough to be compared with a claim. */
@Singleton
public class NeighbourFinder {
    /**
     * Low on purpose: "moved to Berlin" must be compared with "lives in Paris", and an unrelated memory costs only a
     * few tokens.
     */
    private static final double CLOSE_COSINE = 0.5;

    private static final double CLOSE_OVERLAP = 0.25;

    /** Two claims this close are likely to be about one fact, not just one topic. */
    private static final double SAME_FACT_COSINE = 0.8;

    private static final double SAME_FACT_OVERLAP = 0.5;

    private final NeighbourSearch neighbourSearch;
    private final MemoryRepository memories;

    NeighbourFinder(NeighbourSearch neighbourSearch, MemoryRepository memories) {
        this.neighbourSearch = neighbourSearch;
        this.memories = memories;
    }

    /** A similar memory. {@code close} means the same topic, and {@code sameFact} probably the same fact. */
    public record Near(Memory memory, boolean close, boolean sameFact) {}

    /** Nearest first, close or not. Summaries are left out: they are made again from what they sum up. */
    public List<Near> of(ScopeRef scopeRef, Claim claim, Optional<Embedding> embedding, int limit) {
        Visibility space = Visibility.ofSpace(scopeRef.spaceId());
        List<Neighbour> nearest = neighbourSearch.of(space, scopeRef, claim, embedding, limit);
        Map<MemoryId, Memory> found =
                memories.find(space, nearest.stream().map(Neighbour::id).toList());
        return nearest.stream()
                .flatMap(neighbour -> Stream.ofNullable(found.get(neighbour.id()))
                        .filter(memory -> memory.claim().kind() != Kind.SUMMARY)
                        .map(memory -> new Near(
                                memory,
                                reaches(neighbour, CLOSE_COSINE, CLOSE_OVERLAP),
                                reaches(neighbour, SAME_FACT_COSINE, SAME_FACT_OVERLAP))))
                .toList();
    }

    /** The close neighbours of a stored memory, nearest first. */
    public List<Memory> closeTo(Memory memory, Optional<Embedding> embedding, int limit) {
        return of(memory.scopeRef(), memory.claim(), embedding, limit + 1).stream()
                .filter(near -> near.close() && !near.memory().id().equals(memory.id()))
                .map(Near::memory)
                .limit(limit)
                .toList();
    }

    private static boolean reaches(Neighbour neighbour, double cosine, double overlap) {
        return neighbour.cosine().orElse(0) >= cosine || neighbour.termOverlap() >= overlap;
    }
}
