package dev.cairn.domain.review;

import dev.cairn.core.memory.Evidence;
import dev.cairn.core.review.Review;
import dev.cairn.domain.memories.MemoryView;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A review item with the text in question, the words that it rests on, and the memory that it conflicts with.
 *
 * @param refused the gate refused the text, so only a person can approve it
 * @param memoryId the memory in question; once the item is accepted, the one that holds its text
 */
public record ReviewView(
        long id,
        Review.Status status,
        String code,
        String reason,
        boolean refused,
        String space,
        String scope,
        long memoryId,
        String key,
        int version,
        String content,
        @Nullable String detail,
        String kind,
        double confidence,
        List<Evidence> evidence,
        @Nullable MemoryView related,
        Instant createdAt,
        @Nullable Instant resolvedAt) {

    @Nullable
    String sessionId() {
        return evidence.isEmpty() ? null : evidence.get(0).sessionId();
    }
}
