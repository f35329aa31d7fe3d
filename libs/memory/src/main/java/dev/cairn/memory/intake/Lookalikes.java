package dev.cairn.memory.intake;

import dev.cairn.core.gate.Difference;
import dev.cairn.core.gate.Differences;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.Doubt;
import dev.cairn.core.scope.Shelf;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.Neighbours;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.Versions;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the active memories of a shelf that a claim may repeat or contradict. */
@Singleton
public class Lookalikes {
    private static final int NEIGHBOURS = 8;
    /** Two texts that differ only in a number, name or negation share at least this much, however short they are. */
    private static final double MIN_OVERLAP = 0.3;
    /** With other wording differing too, they must share most of their words to be about the same thing. */
    private static final double MIN_OVERLAP_REWORDED = 0.6;

    private final Neighbours neighbours;
    private final MemoryRepository memories;
    private final Versions versions;

    Lookalikes(Neighbours neighbours, MemoryRepository memories, Versions versions) {
        this.neighbours = neighbours;
        this.memories = memories;
        this.versions = versions;
    }

    /** Those that say, or once said, the same words. */
    public List<Memory> twins(Shelf shelf, Claim claim) {
        return load(shelf, versions.saying(shelf, claim.content()));
    }

    /** The nearest by either search leg, nearest first. */
    public List<Memory> near(Shelf shelf, Claim claim, Optional<Embedding> embedding) {
        return load(
                shelf,
                neighbours.of(Visibility.ofSpace(shelf.spaceId()), shelf, claim, embedding, NEIGHBOURS).stream()
                        .map(neighbour -> neighbour.id())
                        .toList());
    }

    /** The doubt about the closest neighbour that says much the same with another number, name or polarity. */
    public static Optional<Doubt> nearMiss(Claim claim, List<Memory> near) {
        return near.stream()
                .sorted(Comparator.comparingDouble(memory ->
                        -Differences.overlap(claim.content(), memory.claim().content())))
                .flatMap(memory -> nearMiss(claim.content(), memory).stream())
                .findFirst();
    }

    private static Optional<Doubt> nearMiss(String content, Memory other) {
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
        return Optional.of(Doubt.of("near_miss", "It resembles memory " + other.id() + " with another " + named + ".")
                .against(other.id()));
    }

    private List<Memory> load(Shelf shelf, List<MemoryId> ids) {
        Map<MemoryId, Memory> found = memories.find(Visibility.ofSpace(shelf.spaceId()), ids);
        return ids.stream()
                .flatMap(id -> Optional.ofNullable(found.get(id)).stream())
                .toList();
    }
}
