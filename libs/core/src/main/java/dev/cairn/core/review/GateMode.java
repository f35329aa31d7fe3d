package dev.cairn.core.review;

import dev.cairn.core.text.Labelled;

/** What waiting review items do to reads: nothing, block until acknowledged, or block. */
public enum GateMode implements Labelled {
    OFF,
    ASK,
    STRICT
}
