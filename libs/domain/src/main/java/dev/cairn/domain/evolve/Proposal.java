package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to a scope's memories, such as a merge or a summary, that an evolve run (a search for improvements) has
 * proposed. To promote a proposal is to apply it, and a failed check vetoes it.
 *
 * @param draft the proposed new text, if any; null once it has been stored as a memory, the proposal has been vetoed or
 *     rejected, or one of its sources is gone
 * @param checks the results of the checks in the order that they ran, up to the first veto
 * @param byPerson whether a person promoted it, so that only a person may undo it
 */
public record Proposal(
        long id,
        ScopeRef scopeRef,
        ProposalStatus status,
        ProposalPlan plan,
        @Nullable Claim draft,
        List<ProposalCheckResult> checks,
        @Nullable PromotionSnapshot snapshot,
        boolean byPerson,
        Instant createdAt,
        @Nullable Instant decidedAt) {

    public ProposalKind kind() {
        return plan.kind();
    }

    /** Returns whether a person may still have the proposal checked again and applied. */
    public boolean isPromotable() {
        return status.isOpen() && (draft != null || !kind().writesText());
    }
}
