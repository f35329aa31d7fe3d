package dev.cairn.domain.status;

/** Rows by kind. {@code memories} counts the active ones. */
public record SpaceCounts(
        long scopes, long sessions, long turns, long memories, long candidates, long archived, long deleted) {}
