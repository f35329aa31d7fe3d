package dev.cairn.domain.memories;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.Review;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Updates the review items about a conflict when one of its two memories stops being active. */
@Singleton
class ConflictReviewUpdater {
    private final ReviewRepository reviews;
    private final MemoryRepository memories;
    private final SimilarMemoryFinder similarMemoryFinder;

    ConflictReviewUpdater(
            ReviewRepository reviews, MemoryRepository memories, SimilarMemoryFinder similarMemoryFinder) {
        this.reviews = reviews;
        this.memories = memories;
        this.similarMemoryFinder = similarMemoryFinder;
    }

    /**
     * Points each review item that conflicts with this memory at another conflicting memory, or withdraws it if there
     * is none.
     */
    void leave(Memory leaving) {
        Visibility space = Visibility.ofSpace(leaving.scopeRef().spaceId());
        for (Review item : reviews.nearMissesOf(leaving.id())) {
            Memory flagged = memories.find(space, item.memoryId()).orElseThrow();
            List<MemoryId> compared = reviews.comparedWith(flagged.id());
            List<Memory> others =
                    similarMemoryFinder.near(flagged.scopeRef(), flagged.claim(), Optional.empty()).stream()
                            .filter(other -> !other.id().equals(flagged.id()) && !compared.contains(other.id()))
                            .toList();
            SimilarMemoryFinder.nearMiss(flagged.claim(), others).ifPresent(doubt -> reviews.restate(item.id(), doubt));
        }
        reviews.withdrawAbout(leaving.id());
    }
}
