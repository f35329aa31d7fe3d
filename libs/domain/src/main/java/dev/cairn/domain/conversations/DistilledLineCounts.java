package dev.cairn.domain.conversations;

/** How many of a session's turns are distilled ({@code done}), and how many are pending ({@code owed}). */
public record DistilledLineCounts(int done, int owed) {}
