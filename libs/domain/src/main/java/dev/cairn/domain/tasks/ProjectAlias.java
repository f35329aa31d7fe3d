package dev.cairn.domain.tasks;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;

/** Another name for a project. {@code alias} is the scope that this name would have by itself. */
public record ProjectAlias(Scope alias, ScopeRef scopeRef) {}
