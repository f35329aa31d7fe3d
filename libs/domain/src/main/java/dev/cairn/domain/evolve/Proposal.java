package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to a scope's memories that an evolve run has proposed, such as a merge or a summary.
 *
 * @param draft the proposed new text; null once it has become a memory, been refused, or lost a source
 * @param checks the results of the checks in the order that they ran, up to the first veto
 * @param byPerson whether a person promoted it, so that only a person may undo it
 */
public record Proposal(
        long id,
        ScopeRef scopeRef,
        ProposalStatus status,
        ProposalPlan plan,
        @Nullable Claim draft,
        List<CheckResult> checks,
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
