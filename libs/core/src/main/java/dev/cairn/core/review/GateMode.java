package dev.cairn.core.review;

import dev.cairn.core.text.Labelled;

/** Says whether pending review items block reads: never, until they are acknowledged, or until they are resolved. */
public enum GateMode implements Labelled {
    OFF,
    ASK,
    STRICT
}
