package dev.cairn.domain.memories;

import dev.cairn.core.compare.Difference;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemorySimilarity;
import dev.cairn.search.index.SimilarMemorySearch;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.VersionRepository;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the active memories of a scope that a {@link Claim} (a memory's content) may repeat or contradict. A near miss
 * is a possible contradiction: a similar text with a different number, name or negation.
 */
@Singleton
public class SimilarMemoryFinder {
    private static final int NEIGHBOURS = 8;
    /** The least word overlap for a near miss between texts that differ only in a number, name or negation. */
    private static final double MIN_OVERLAP = 0.3;
    /** The least word overlap for a near miss between texts that also differ in other words. */
    private static final double MIN_OVERLAP_REWORDED = 0.6;

    /**
     * The least cosine similarity at which two memories count as being on the same topic. It is low so that "moved to
     * Berlin" is compared with "lives in Paris". Comparing an unrelated memory costs only a few LLM tokens.
     */
    private static final double CLOSE_COSINE = 0.5;

    private static final double CLOSE_OVERLAP = 0.25;

    /** The least cosine similarity at which two memories are probably about the same fact, not just the same topic. */
    private static final double SAME_FACT_COSINE = 0.8;

    private static final double SAME_FACT_OVERLAP = 0.5;

    private final SimilarMemorySearch neighbourSearch;
    private final MemoryRepository memories;
    private final VersionRepository versions;

    SimilarMemoryFinder(SimilarMemorySearch neighbourSearch, MemoryRepository memories, VersionRepository versions) {
        this.neighbourSearch = neighbourSearch;
        this.memories = memories;
        this.versions = versions;
    }

    /** A similar memory. {@code close} means the same topic, and {@code sameFact} probably the same fact. */
    public record SimilarMemory(Memory memory, boolean close, boolean sameFact) {}

    /** Returns the memories that have, or once had, the same text as the claim. */
    public List<Memory> withSameText(ScopeRef scopeRef, Claim claim) {
        return memories.findInOrder(
                Visibility.ofSpace(scopeRef.spaceId()), versions.memoriesWithContent(scopeRef, claim.content()));
    }

    /** Returns the memories that keyword or vector search finds nearest, nearest first. */
    public List<Memory> near(ScopeRef scopeRef, Claim claim, Optional<Embedding> embedding) {
        return search(scopeRef, claim, embedding, NEIGHBOURS)
                .map(SimilarMemory::memory)
                .toList();
    }

    /**
     * Returns the nearest memories, each with how similar it is. Summaries are left out, because Cairn rewrites them
     * from their sources.
     */
    public List<SimilarMemory> rated(ScopeRef scopeRef, Claim claim, Optional<Embedding> embedding, int limit) {
        return search(scopeRef, claim, embedding, limit)
                .filter(similar -> similar.memory().claim().kind() != Kind.SUMMARY)
                .toList();
    }

    /** Returns the memories on the same topic as a stored memory, nearest first. */
    public List<Memory> closeTo(Memory memory, Optional<Embedding> embedding, int limit) {
        return rated(memory.scopeRef(), memory.claim(), embedding, limit + 1).stream()
                .filter(similar -> similar.close() && !similar.memory().id().equals(memory.id()))
                .map(SimilarMemory::memory)
                .limit(limit)
                .toList();
    }

    /** Looks for a near miss between a stored memory and its neighbours, apart from the ignored ones. */
    Optional<ReviewReason> nearMiss(Memory memory, List<MemoryId> ignored) {
        List<Memory> others = near(memory.scopeRef(), memory.claim(), Optional.empty()).stream()
                .filter(other -> !other.id().equals(memory.id()) && !ignored.contains(other.id()))
                .toList();
        return nearMiss(memory.claim(), others);
    }

    /** Returns a reason for review if a neighbour has nearly the same text, but another number, name or negation. */
    public static Optional<ReviewReason> nearMiss(Claim claim, List<Memory> near) {
        return near.stream()
                .sorted(Comparator.comparingDouble(memory -> -Differences.overlap(claim.content(), memory.content())))
                .flatMap(memory -> nearMiss(claim.content(), memory).stream())
                .findFirst();
    }

    private static Optional<ReviewReason> nearMiss(String content, Memory other) {
        Set<Difference> differences = Differences.between(content, other.content());
        String named = differences.stream()
                .filter(difference -> difference != Difference.WORDING)
                .sorted()
                .map(Difference::label)
                .collect(Collectors.joining(" and "));
        double needed = differences.contains(Difference.WORDING) ? MIN_OVERLAP_REWORDED : MIN_OVERLAP;
        if (named.isEmpty() || Differences.overlap(content, other.content()) < needed) {
            return Optional.empty();
        }
        return Optional.of(
                ReviewReason.of("near_miss", "It resembles memory " + other.id() + " with another " + named + ".")
                        .against(other.id()));
    }

    private Stream<SimilarMemory> search(ScopeRef scopeRef, Claim claim, Optional<Embedding> embedding, int limit) {
        Visibility space = Visibility.ofSpace(scopeRef.spaceId());
        List<MemorySimilarity> nearest = neighbourSearch.of(space, scopeRef, claim, embedding, limit);
        Map<MemoryId, Memory> found =
                memories.find(space, nearest.stream().map(MemorySimilarity::id).toList());
        return nearest.stream()
                .flatMap(neighbour -> Stream.ofNullable(found.get(neighbour.id()))
                        .map(memory -> new SimilarMemory(
                                memory,
                                isAsSimilarAs(neighbour, CLOSE_COSINE, CLOSE_OVERLAP),
                                isAsSimilarAs(neighbour, SAME_FACT_COSINE, SAME_FACT_OVERLAP))));
    }

    private static boolean isAsSimilarAs(MemorySimilarity neighbour, double cosine, double overlap) {
        return neighbour.cosine().orElse(0) >= cosine || neighbour.termOverlap() >= overlap;
    }
}
