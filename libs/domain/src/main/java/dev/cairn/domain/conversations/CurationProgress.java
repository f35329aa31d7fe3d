package dev.cairn.domain.conversations;

/** How many of a session's lines are distilled, and how many wait for the LLM. */
public record CurationProgress(int done, int owed) {}
