package dev.cairn.store.space;

import dev.cairn.core.scope.Scope;

/** A scope of one space, with how many active memories, conversations and turns it holds. */
public record ScopeSummary(Scope scope, String space, long memories, long sessions, long turns) {}
