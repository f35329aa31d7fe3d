package dev.cairn.evals.work;

/** Classifies the text that a memory system returned for one test prompt or search of a {@link WorkHistory}. */
enum WorkItemVerdict {
    /** The text contained everything that was needed. */
    HELPED,
    /** The text lacked something that was needed. */
    MISSED,
    /** The text lacked something that was needed, and showed the old value of a decision that has since changed. */
    STALE,
    /** A prompt that needs no memory was correctly given none. */
    LEFT_ALONE,
    /** A prompt that needs no memory was given some anyway. */
    DISTURBED
}
