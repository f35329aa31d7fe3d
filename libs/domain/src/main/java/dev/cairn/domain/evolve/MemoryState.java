package dev.cairn.domain.evolve;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import java.time.Instant;

/**
 * A memory's state at one moment, kept to detect later changes and to undo a {@link Proposal}. It holds no text, so
 * that undoing cannot bring erased words back.
 */
public record MemoryState(
        MemoryId id,
        @JsonProperty("shelf_id") long scopeId,
        int version,
        MemoryStatus status,
        double confidence,
        boolean decidedByPerson,
        Instant verifiedAt) {

    public static MemoryState of(Memory memory) {
        return new MemoryState(
                memory.id(),
                memory.scopeRef().id(),
                memory.latestVersion(),
                memory.status(),
                memory.confidence(),
                memory.decidedByPerson(),
                memory.verifiedAt());
    }

    /** Returns whether the memory is still in this state. A newer verification time does not count as a change. */
    public boolean describes(Memory memory) {
        return scopeId == memory.scopeRef().id()
                && version == memory.latestVersion()
                && status == memory.status()
                && Double.compare(confidence, memory.confidence()) == 0
                && decidedByPerson == memory.decidedByPerson();
    }
}
