package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Claim;
import org.jspecify.annotations.Nullable;

/** A proposal that has not been stored yet, with its new text if it has any. */
public record ProposalDraft(ProposalPlan plan, @Nullable Claim draft) {
    static ProposalDraft of(ProposalPlan plan) {
        return new ProposalDraft(plan, null);
    }
}
