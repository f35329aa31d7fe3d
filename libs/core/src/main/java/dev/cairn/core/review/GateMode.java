package dev.cairn.core.review;

import dev.cairn.core.text.Labelled;

/**
 * The mode of the review gate, which can block reads while review items are pending. Reads are never blocked ({@code
 * OFF}), blocked until the caller acknowledges the items ({@code ASK}), or blocked until the items are answered ({@code
 * STRICT}).
 */
public enum GateMode implements Labelled {
    OFF,
    ASK,
    STRICT
}
