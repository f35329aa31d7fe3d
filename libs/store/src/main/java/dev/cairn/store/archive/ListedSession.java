package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;

/**
 * A conversation as a list shows it. {@code opening} is the start of the user's first turn, or of the very first turn
 * if the user said nothing.
 */
public record ListedSession(Session session, String opening) {}
