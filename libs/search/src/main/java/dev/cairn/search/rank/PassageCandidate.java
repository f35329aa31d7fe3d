package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A passage that may be returned.
 *
 * @param ordinal its place in its turn, from 0
 * @param length in characters, which is what it costs of the budget
 * @param traits the bits of its {@link PassageTrait}s
 */
public record PassageCandidate(
        long entryId,
        LegScores match,
        long sessionId,
        int line,
        int ordinal,
        int length,
        Role role,
        @Nullable String speaker,
        Instant at,
        int traits) {
    boolean has(PassageTrait trait) {
        return trait.isIn(traits);
    }
}
