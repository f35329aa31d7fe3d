package dev.cairn.core.review;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.Labelled;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A question about one memory that waits for a decision.
 *
 * @param resultId the memory that holds the text after the resolution
 */
public record Review(
        long id,
        long spaceId,
        MemoryId memoryId,
        ReviewReason doubt,
        Status status,
        Instant createdAt,
        @Nullable Instant resolvedAt,
        @Nullable MemoryId resultId) {

    /** Withdrawn means that the question went away before anyone answered it. */
    public enum Status implements Labelled {
        PENDING,
        APPROVED,
        MODIFIED,
        SUPERSEDED,
        DISCARDED,
        WITHDRAWN
    }
}
