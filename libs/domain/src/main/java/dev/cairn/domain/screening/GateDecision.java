package dev.cairn.domain.screening;

import dev.cairn.core.text.Labelled;

/** What the gate does with a claim. */
public enum GateDecision implements Labelled {
    ADMIT,
    REVIEW,
    REJECT
}
