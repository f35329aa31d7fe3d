package dev.cairn.store.index;

/**
 * The most passages and the most memories that a keyword or vector search returns. The limits are separate, so neither
 * kind crowds out the other.
 */
public record SearchResultLimits(int passages, int memories) {}
