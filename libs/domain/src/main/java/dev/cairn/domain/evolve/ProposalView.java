package dev.cairn.domain.evolve;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A proposal as the API shows it, with the current text of its memories.
 *
 * @param promotable whether a person may still have it checked again and applied
 */
public record ProposalView(
        long id,
        ProposalKind kind,
        ProposalStatus status,
        String space,
        Scope scope,
        String cause,
        String effect,
        AffectedCounts reach,
        List<MemoryChange> changes,
        List<ProposalEvidence> evidence,
        List<ProposalCheckResult> checks,
        boolean promotable,
        Instant createdAt,
        @Nullable Instant decidedAt) {

    /** How many memories the proposal changes or adds, and how many sessions it reads. */
    @Schema(name = "Reach")
    public record AffectedCounts(int memories, int sessions) {}

    /**
     * The change that a proposal makes to one memory.
     *
     * @param memoryId null for new text that has not been promoted
     * @param content the memory's text or the new text; null if it has been erased, or if new text was discarded
     *     because the proposal was refused or a source changed
     * @param before the status and confidence before the change; null for new text
     */
    public record MemoryChange(
            @Nullable MemoryId memoryId,
            @Nullable String key,
            @Nullable String content,
            @Nullable Rating before,
            Rating after) {}

    public record Rating(MemoryStatus status, double confidence) {}

    /** A source of the proposal. Its type is memory, session or experience. */
    @Schema(name = "Ground")
    public record ProposalEvidence(
            String type,
            long id,
            @Nullable String content,
            @Nullable Double similarity) {}
}
