package dev.cairn.core.evolve;

import dev.cairn.core.text.Labelled;

/**
 * Says whether Cairn's proposed improvements to a space's memories are applied as soon as they pass their checks, or
 * wait for a person's approval.
 */
public enum PromotionPolicy implements Labelled {
    AUTOMATIC,
    MANUAL
}
