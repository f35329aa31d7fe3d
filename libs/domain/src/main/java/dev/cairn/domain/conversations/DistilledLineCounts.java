package dev.cairn.domain.conversations;

/** How many of a session's lines are distilled, and how many wait for the LLM. */
public record DistilledLineCounts(int done, int owed) {}
