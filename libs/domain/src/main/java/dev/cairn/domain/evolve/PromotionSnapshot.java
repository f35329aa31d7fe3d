package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records what applying a {@link Proposal} changed, in enough detail to undo it.
 *
 * @param gained the evidence that the kept memory gained in a merge
 * @param closedReviews the review items that were withdrawn when their memories were archived
 * @param made the memory that was created for the proposal's new text
 */
public record PromotionSnapshot(
        List<Change> changes,
        List<Span> gained,
        List<Long> closedReviews,
        @Nullable Long openedReview,
        @Nullable MemoryState made) {

    public record Change(ProposalMemory.Part part, MemoryState before, MemoryState after) {}
}
