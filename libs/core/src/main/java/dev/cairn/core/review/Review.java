package dev.cairn.core.review;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.Labelled;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A review item: a question about one memory, which waits for a decision.
 *
 * @param doubt why the memory needs review
 * @param resultId the memory that holds the text after the item is resolved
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

    /** The state of a review item. It is withdrawn if the question became obsolete before anyone answered it. */
    public enum Status implements Labelled {
        PENDING,
        APPROVED,
        MODIFIED,
        SUPERSEDED,
        DISCARDED,
        WITHDRAWN
    }
}
