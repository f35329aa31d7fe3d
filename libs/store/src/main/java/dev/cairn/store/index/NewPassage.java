package dev.cairn.store.index;

import dev.cairn.core.archive.Turn;

/**
 * A passage to index.
 *
 * @param traits bits that ranking keeps about its wording
 * @param withheld whether it is only recorded, and never recalled
 */
public record NewPassage(Turn turn, int ordinal, int start, int end, int traits, boolean withheld, EntryTerms terms) {}
