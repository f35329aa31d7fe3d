package dev.cairn.core.evolve;

import dev.cairn.core.text.Labelled;

/** Whether a space's verified proposals are promoted by themselves, or wait for a person. */
public enum PromotionPolicy implements Labelled {
    AUTOMATIC,
    MANUAL
}
