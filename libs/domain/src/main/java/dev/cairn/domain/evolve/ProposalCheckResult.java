package dev.cairn.domain.evolve;

import dev.cairn.core.text.Labelled;

/** The result of one check on a {@link Proposal}. {@code detail} explains it, and never quotes a memory or a query. */
public record ProposalCheckResult(Check check, boolean passed, String detail) {

    /**
     * The checks that a proposal must pass. BOUNDARY is {@link ProposalScopeCheck}, RETENTION is {@link RecallCheck},
     * and SAFETY is {@link SafetyCheck}.
     */
    public enum Check implements Labelled {
        BOUNDARY,
        RETENTION,
        SAFETY;

        public ProposalCheckResult passes(String detail) {
            return new ProposalCheckResult(this, true, detail);
        }

        public ProposalCheckResult vetoes(String detail) {
            return new ProposalCheckResult(this, false, detail);
        }
    }
}
