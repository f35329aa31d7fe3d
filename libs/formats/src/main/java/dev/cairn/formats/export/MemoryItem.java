package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exported memory with all its versions, in the order in which they were recorded.
 *
 * @param key null for a note without a key, which is imported like a new write
 * @param standing the memory's dates and usage; null if the program that the file came from does not record them
 */
@JsonTypeName("memory")
public record MemoryItem(
        String ref,
        Scope scope,
        @Nullable String key,
        MemoryStatus status,
        double confidence,
        @Nullable Lifecycle standing,
        List<State> versions)
        implements ExportItem {

    /** One version of the memory. Without {@code validFrom}, it is valid from the time of the import. */
    public record State(
            Claim claim,
            @Nullable Completeness completeness,
            @Nullable Instant validFrom,
            @Nullable Instant validTo,
            @Nullable Instant recordedAt,
            List<Citation> evidence) {
        public static State of(Claim claim, @Nullable Instant validFrom) {
            return new State(claim, null, validFrom, null, validFrom, List.of());
        }
    }

    /** When the memory was created, verified, retired and used, and whether a person decided on it. */
    public record Lifecycle(
            boolean keyMadeUp,
            boolean decidedByPerson,
            Instant createdAt,
            Instant verifiedAt,
            @Nullable Instant retiredAt,
            long uses,
            @Nullable Instant lastUsedAt,
            List<Use> outcomes) {}

    /** The reported outcome of one use of the memory. */
    public record Use(OutcomeStatement.Outcome outcome, Instant at) {}
}
