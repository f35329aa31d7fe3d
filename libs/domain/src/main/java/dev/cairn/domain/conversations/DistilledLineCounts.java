package dev.cairn.domain.conversations;

/** Counts a session's lines that are distilled ({@code done}) and that still wait for the LLM ({@code owed}). */
public record DistilledLineCounts(int done, int owed) {}
