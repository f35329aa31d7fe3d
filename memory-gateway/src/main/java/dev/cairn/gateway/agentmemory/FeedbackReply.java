package dev.cairn.gateway.agentmemory;

import dev.cairn.core.memory.Confidence;
import dev.cairn.domain.memories.MemoryService;
import org.jspecify.annotations.Nullable;

/** What feedback did. {@code queueFile} is the review item's id. The note is only echoed. */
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
