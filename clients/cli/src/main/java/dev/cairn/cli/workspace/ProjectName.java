package dev.cairn.cli.workspace;

import dev.cairn.core.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A project's name and origin, as found on this machine. {@link ScopeResolver} turns them into the scope to use.
 *
 * @param scope the scope derived from the project's name, which another project may share
 * @param origin the URL of its remote, or else its folder; null for the global scope or an explicitly chosen one
 */
public record ProjectName(String scope, @Nullable String origin) {
    public static final ProjectName GLOBAL = new ProjectName(Scope.GLOBAL.name(), null);
}
