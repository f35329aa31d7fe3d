package dev.cairn.domain.evolve;

import dev.cairn.core.text.Labelled;

/** The status of a proposal. In a dry run, a proposal that passes its checks stays PROPOSED. */
public enum ProposalStatus implements Labelled {
    PROPOSED,
    PROMOTED,
    VETOED,
    NEEDS_REVIEW,
    REJECTED,
    ROLLED_BACK;

    /** Returns whether the proposal has been neither applied nor rejected by a person. */
    public boolean isOpen() {
        return this == PROPOSED || this == NEEDS_REVIEW || this == VETOED;
    }
}
