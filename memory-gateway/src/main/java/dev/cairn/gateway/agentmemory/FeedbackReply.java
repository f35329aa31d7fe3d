package dev.cairn.gateway.agentmemory;

import dev.cairn.core.memory.Confidence;
import dev.cairn.domain.memories.MemoryService;
import org.jspecify.annotations.Nullable;

/**
 * The reply to feedback on a memory. If the feedback sent the memory to review, {@code queueFile} is the review item's
 * id. {@code note} repeats the caller's note, which is not stored.
 */
public record FeedbackReply(
        String action,
        String id,
        long memoryId,
        Confidence confidence,
        @Nullable String queueFile,
        @Nullable String note) {

    public static FeedbackReply of(MemoryService.Rated rated, boolean helpful, @Nullable String note) {
        String moved = helpful ? "confidence_raised" : "confidence_lowered";
        return new FeedbackReply(
                rated.review().isPresent() ? "queued_for_review" : moved,
                rated.memory().key(),
                rated.memory().id().value(),
                Confidence.nearest(rated.memory().confidence()),
                rated.review().map(review -> Long.toString(review.id())).orElse(null),
                note);
    }
}
