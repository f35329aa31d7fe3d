package dev.cairn.domain.tasks;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;

/** A registered project: a {@code repo:} scope of one space, with the name that it was registered under. */
public record Project(ScopeRef scopeRef, String name, boolean archived) {

    public long spaceId() {
        return scopeRef.spaceId();
    }

    public Scope scope() {
        return scopeRef.scope();
    }
}
