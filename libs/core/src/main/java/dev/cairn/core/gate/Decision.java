package dev.cairn.core.gate;

import dev.cairn.core.text.Labelled;

/** What the gate does with a claim. */
public enum Decision implements Labelled {
    ADMIT,
    REVIEW,
    REJECT
}
