package dev.cairn.core.compare;

import dev.cairn.core.text.Labelled;

/** A way in which two similar texts may state different facts. */
public enum Difference implements Labelled {
    /** Another number, unit of time, date or version. */
    NUMBER,
    /** Another person, product, place or identifier. */
    NAME,
    /** One affirms what the other denies. */
    POLARITY,
    /** Another letter, or another case of one: npm and pnpm, -d and -D. */
    SPELLING,
    /** Another operator or sign. */
    SYMBOL,
    /** The same words in other roles. */
    ORDER,
    /** Other content words. */
    WORDING
}
