package dev.cairn.domain.memories;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.Review;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;

/** Updates the review items about a conflict when one of its two memories stops being active. */
@Singleton
class ConflictReviewUpdater {
    private final ReviewRepository reviews;
    private final MemoryRepository memories;
    private final SimilarMemoryFinder similarMemories;

    ConflictReviewUpdater(ReviewRepository reviews, MemoryRepository memories, SimilarMemoryFinder similarMemories) {
        this.reviews = reviews;
        this.memories = memories;
        this.similarMemories = similarMemories;
    }

    /**
     * Points each review item that conflicts with this memory at another conflicting memory, or withdraws it if there
     * is none.
     */
    void onMemoryLeft(Memory leaving) {
        Visibility space = Visibility.ofSpace(leaving.spaceId());
        for (Review item : reviews.nearMissesOf(leaving.id())) {
            Memory flagged = memories.find(space, item.memoryId()).orElseThrow();
            similarMemories
                    .nearMiss(flagged, reviews.comparedWith(flagged.id()))
                    .ifPresent(doubt -> reviews.changeConflict(item.id(), doubt));
        }
        reviews.withdrawAbout(leaving.id());
    }
}
