package dev.cairn.store.index;

import dev.cairn.core.archive.Turn;

/**
 * A passage to index.
 *
 * @param traits bits that ranking keeps about its wording
 * @param withheld whether it is only recorded, and never recalled
 */
public record NewPassage(Turn turn, int ordinal, int start, int end, int traits, boolean withheld, EntryTerms terms) {
    /** The bit of the traits for a passage that is found by its words alone, and never gets a vector. */
    public static final int WORDS_ONLY = 1 << 14;

    public boolean wantsVector() {
        return !withheld && (traits & WORDS_ONLY) == 0;
    }
}
