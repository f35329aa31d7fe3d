package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a promotion did, in enough detail to undo it.
 *
 * @param gained the evidence that the kept memory did not have before
 * @param closedReviews the items that were withdrawn with the retired memories
 * @param made the memory that holds the new text
 */
public record PromotionSnapshot(
        List<Change> changes,
        List<Span> gained,
        List<Long> closedReviews,
        @Nullable Long openedReview,
        @Nullable MemoryState made) {

    public record Change(ProposalMemory.Part part, MemoryState before, MemoryState after) {}
}
