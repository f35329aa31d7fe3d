package dev.cairn.core.memory;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One state of a memory.
 *
 * @param number counts a memory's versions in the order they were recorded, from 1
 * @param validTo when it stopped holding, excluded; null while it holds
 */
public record Version(
        long id,
        MemoryId memoryId,
        int number,
        Claim claim,
        @Nullable Completeness completeness,
        Instant validFrom,
        @Nullable Instant validTo,
        Instant recordedAt) {
    /** Whether it has begun by then, and has neither ended nor expired. */
    public boolean holdsAt(Instant time) {
        Instant expiresAt = claim.expiresAt();
        return !validFrom.isAfter(time)
                && (validTo == null || validTo.isAfter(time))
                && (expiresAt == null || expiresAt.isAfter(time));
    }
}
