package dev.cairn.core.scope;

/** One scope of one space: where sessions, memories and their index entries are kept. */
public record ScopeRef(long id, long spaceId, Scope scope) {}
