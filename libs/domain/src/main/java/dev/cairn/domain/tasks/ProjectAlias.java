package dev.cairn.domain.tasks;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;

/** Another name for the project on a scope, written as the scope that it would otherwise mean. */
public record ProjectAlias(Scope alias, ScopeRef scopeRef) {}
