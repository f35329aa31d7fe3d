package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** How a memory compares with its evidence: all of it, the gist, or something that the evidence does not say. */
public enum Completeness implements Labelled {
    COMPLETE,
    GIST,
    MISMATCH
}
