package dev.cairn.domain.review;

/** How many versions were marked right, and how many wrong. */
public record SpotCheckTally(long right, long wrong) {}
