package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;

/** A conversation in a list, with the start of the user's first turn, or of the first turn if the user said nothing. */
public record ListedSession(Session session, String opening) {}
