package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** Says how well a memory reflects its evidence: fully, only in outline, or with something that is not in it. */
public enum Completeness implements Labelled {
    COMPLETE,
    GIST,
    MISMATCH
}
