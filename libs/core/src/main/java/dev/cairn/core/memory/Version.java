package dev.cairn.core.memory;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of a memory, with the period in which it is valid.
 *
 * @param number counts a memory's versions in the order they were recorded, from 1
 * @param validTo the exclusive end of the period; null if the version has not ended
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
    /** Whether the version is valid at that time: it has begun, and has neither ended nor expired. */
    public boolean holdsAt(Instant time) {
        Instant expiresAt = claim.expiresAt();
        return !validFrom.isAfter(time)
                && (validTo == null || validTo.isAfter(time))
                && (expiresAt == null || expiresAt.isAfter(time));
    }
}
