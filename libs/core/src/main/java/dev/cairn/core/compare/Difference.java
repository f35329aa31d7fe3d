package dev.cairn.core.compare;

import dev.cairn.core.text.Labelled;

/** A way in which two similar texts may state different facts. */
public enum Difference implements Labelled {
    /** The texts have different numbers, units of time, dates or versions. */
    NUMBER,
    /** The texts name different people, products, places or identifiers. */
    NAME,
    /** One text affirms what the other denies. */
    POLARITY,
    /** A word differs by one letter or by case: npm and pnpm, -d and -D. */
    SPELLING,
    /** The texts have different operators or symbols. */
    SYMBOL,
    /** The texts have the same words in a different order. */
    ORDER,
    /** The texts have different content words. */
    WORDING
}
