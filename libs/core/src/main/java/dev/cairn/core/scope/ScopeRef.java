package dev.cairn.core.scope;

/** Identifies one scope of one space in the database. Sessions, memories and index entries each belong to one. */
public record ScopeRef(long id, long spaceId, Scope scope) {}
