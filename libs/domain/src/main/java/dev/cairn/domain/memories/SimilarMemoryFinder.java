package dev.cairn.domain.memories;

import dev.cairn.core.compare.Difference;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.NeighbourSearch;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.VersionRepository;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the active memories of a scope that a claim may repeat or contradict. */
@Singleton
public class SimilarMemoryFinder {
    private static final int NEIGHBOURS = 8;
    /** The least overlap of two texts, however short, that differ only in a number, name or negation. */
    private static final double MIN_OVERLAP = 0.3;
    /** With other wording differing too, they must share most of their words to be about the same thing. */
    private static final double MIN_OVERLAP_REWORDED = 0.6;

    private final NeighbourSearch neighbourSearch;
    private final MemoryRepository memories;
    private final VersionRepository versions;

    SimilarMemoryFinder(NeighbourSearch neighbourSearch, MemoryRepository memories, VersionRepository versions) {
        this.neighbourSearch = neighbourSearch;
        this.memories = memories;
        this.versions = versions;
    }

    /** The memories that have, or once had, the same words as the claim. */
    public List<Memory> twins(ScopeRef scopeRef, Claim claim) {
        return load(scopeRef, versions.saying(scopeRef, claim.content()));
    }

    /** The memories that keyword or vector search finds nearest, nearest first. */
    public List<Memory> near(ScopeRef scopeRef, Claim claim, Optional<Embedding> embedding) {
        return load(
                scopeRef,
                neighbourSearch
                        .of(Visibility.ofSpace(scopeRef.spaceId()), scopeRef, claim, embedding, NEIGHBOURS)
                        .stream()
                        .map(neighbour -> neighbour.id())
                        .toList());
    }

    /** A reason for review, if a close neighbour says much the same with another number or name, or with a negation. */
    public static Optional<ReviewReason> nearMiss(Claim claim, List<Memory> near) {
        return near.stream()
                .sorted(Comparator.comparingDouble(memory ->
                        -Differences.overlap(claim.content(), memory.claim().content())))
                .flatMap(memory -> nearMiss(claim.content(), memory).stream())
                .findFirst();
    }

    private static Optional<ReviewReason> nearMiss(String content, Memory other) {
        Set<Difference> differences = Differences.between(content, other.claim().content());
        String named = differences.stream()
                .filter(difference -> difference != Difference.WORDING)
                .sorted()
                .map(Difference::label)
                .collect(Collectors.joining(" and "));
        double needed = differences.contains(Difference.WORDING) ? MIN_OVERLAP_REWORDED : MIN_OVERLAP;
        if (named.isEmpty() || Differences.overlap(content, other.claim().content()) < needed) {
            return Optional.empty();
        }
        return Optional.of(
                ReviewReason.of("near_miss", "It resembles memory " + other.id() + " with another " + named + ".")
                        .against(other.id()));
    }

    private List<Memory> load(ScopeRef scopeRef, List<MemoryId> ids) {
        Map<MemoryId, Memory> found = memories.find(Visibility.ofSpace(scopeRef.spaceId()), ids);
        return ids.stream()
                .flatMap(id -> Optional.ofNullable(found.get(id)).stream())
                .toList();
    }
}
