package dev.cairn.domain.review;

/** The numbers of memory versions that people have marked right and wrong. */
public record SpotCheckTally(long right, long wrong) {}
