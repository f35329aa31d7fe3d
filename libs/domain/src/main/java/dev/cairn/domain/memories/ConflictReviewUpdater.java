package dev.cairn.domain.memories;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.Review;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;

/** Updates the pending review items that involve a memory, when that memory is archived, deleted or moved. */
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
     * Handles each pending item that says another memory may conflict with {@code leaving}. If that other memory also
     * conflicts with a third, the item is pointed at the third, and otherwise it is withdrawn. Pending items about
     * {@code leaving} itself are withdrawn too.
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
