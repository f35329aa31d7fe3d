package dev.cairn.domain.status;

/**
 * The number of scopes, sessions, turns and memories in some spaces. {@code memories} counts only active ones, and the
 * last three fields count memories in other statuses.
 */
public record SpaceCounts(
        long scopes, long sessions, long turns, long memories, long candidates, long archived, long deleted) {}
