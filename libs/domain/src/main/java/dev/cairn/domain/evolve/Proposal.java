package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One improvement to one scope.
 *
 * @param draft its new text; null once that is a memory, has been refused, or has lost a source
 * @param checks in the order that they ran, up to the first veto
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

    /** Whether a person may have it checked again and applied. */
    public boolean isPromotable() {
        return status.isOpen() && (draft != null || !kind().writesText());
    }
}
