package dev.cairn.store.index;

/** How many passages and how many memories a leg returns. They are counted apart, so neither crowds out the other. */
public record CandidateLimits(int passages, int memories) {}
