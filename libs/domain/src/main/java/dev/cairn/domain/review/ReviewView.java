package dev.cairn.domain.review;

import dev.cairn.core.memory.Evidence;
import dev.cairn.core.review.Review;
import dev.cairn.domain.memories.MemoryView;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A review item as the API shows it, with its text, its evidence, and the memory that it conflicts with.
 *
 * @param refused whether the admission gate refused the text, so that only a person can approve it
 * @param memoryId the memory under review, or the memory that got its text once the item is accepted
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
