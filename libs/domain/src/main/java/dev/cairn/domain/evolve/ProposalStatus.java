package dev.cairn.domain.evolve;

import dev.cairn.core.text.Labelled;

/** Where a proposal stands. A dry run leaves one that passed its checks as PROPOSED. */
public enum ProposalStatus implements Labelled {
    PROPOSED,
    PROMOTED,
    VETOED,
    NEEDS_REVIEW,
    REJECTED,
    ROLLED_BACK;

    /** Whether it has been neither applied nor turned down by a person. */
    public boolean isOpen() {
        return this == PROPOSED || this == NEEDS_REVIEW || this == VETOED;
    }
}
