package dev.cairn.evals.faults;

import dev.cairn.core.text.Labelled;

/** Describes one way in which the server broke a durability or availability guarantee during a faults run. */
record Violation(Kind kind, String detail) {
    enum Kind implements Labelled {
        LOST,
        REPEATED,
        OUT_OF_ORDER,
        NEVER_WRITTEN,
        STUCK,
        FAILED,
        RETURNED,
        INDEX,
        WRONG_ANSWER
    }
}
