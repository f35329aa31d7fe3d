package dev.cairn.evals.work;

/** What a prompt or a search of a work history got. */
enum ItemVerdict {
    HELPED,
    MISSED,
    /** Not helped, and given the old value of a changed decision. */
    STALE,
    /** A prompt that needs no memory got none. */
    LEFT_ALONE,
    /** A prompt that needs no memory got a block. */
    DISTURBED
}
