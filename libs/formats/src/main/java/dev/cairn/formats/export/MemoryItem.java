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
 * A memory with all its versions, in the order that they were recorded.
 *
 * @param key null for a note, which is taken as a new write is
 * @param standing null where the source keeps none of it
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

    /** One version. Without {@code validFrom} it holds from the time of the import. */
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

    /** The memory's status and history, apart from its wording. */
    public record Lifecycle(
            boolean keyMadeUp,
            boolean decidedByPerson,
            Instant createdAt,
            Instant verifiedAt,
            @Nullable Instant retiredAt,
            long uses,
            @Nullable Instant lastUsedAt,
            List<Use> outcomes) {}

    /** How using the memory turned out. */
    public record Use(OutcomeStatement.Outcome outcome, Instant at) {}
}
