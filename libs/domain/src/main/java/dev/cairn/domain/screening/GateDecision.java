package dev.cairn.domain.screening;

import dev.cairn.core.text.Labelled;

/** Whether the admission gate admits a proposed memory, holds it for review or rejects it. */
public enum GateDecision implements Labelled {
    ADMIT,
    REVIEW,
    REJECT
}
