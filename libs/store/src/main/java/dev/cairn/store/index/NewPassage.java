package dev.cairn.store.index;

import dev.cairn.core.archive.Turn;

/**
 * A passage to index.
 *
 * @param traits bit flags that describe the passage's wording, for ranking
 * @param withheld whether search must never return the passage
 */
public record NewPassage(Turn turn, int ordinal, int start, int end, int traits, boolean withheld, EntryTerms terms) {
    /** The trait bit that marks a passage as indexed by keywords only, so that it never gets a vector. */
    public static final int WORDS_ONLY = 1 << 14;

    public boolean wantsVector() {
        return !withheld && (traits & WORDS_ONLY) == 0;
    }
}
