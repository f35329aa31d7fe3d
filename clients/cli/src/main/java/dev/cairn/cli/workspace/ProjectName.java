package dev.cairn.cli.workspace;

import dev.cairn.core.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A project as this machine knows it. {@link ScopeResolver} turns it into the scope to use.
 *
 * @param scope the plain name, which another project may have too
 * @param origin the URL of its remote, or else its folder; null for a scope that somebody chose, and for global
 */
public record ProjectName(String scope, @Nullable String origin) {
    public static final ProjectName GLOBAL = new ProjectName(Scope.GLOBAL.name(), null);
}
