package dev.cairn.core.evolve;

import dev.cairn.core.text.Labelled;

/** Says whether a space's verified proposals are applied automatically, or wait for a person's approval. */
public enum PromotionPolicy implements Labelled {
    AUTOMATIC,
    MANUAL
}
