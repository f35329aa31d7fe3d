package dev.cairn.domain.tasks;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;

/**
 * Another name for the project at {@code scopeRef}. {@code alias} is that name in the form of a {@code repo:} scope.
 */
public record ProjectAlias(Scope alias, ScopeRef scopeRef) {}
