package dev.cairn.cli.brief;

import dev.cairn.cli.http.Api;
import dev.cairn.cli.workspace.ScopeResolver;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the scope and space of {@code cairn brief} and {@code cairn timeline}. */
final class ScopeOptions {
    @Option(names = "--scope", description = "global, repo:NAME, agent:NAME or user:ID. Default: this checkout's.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "One space; all of yours by default.")
    @Nullable
    String space;

    /** Builds the query string. The scope defaults to the checkout's, and is left out when there is no checkout. */
    String query(Api api) {
        String named = scope == null ? ScopeResolver.of(api).workingFolderScope() : scope;
        return "?" + Api.parameter("scope", named) + Api.parameter("space", space);
    }
}
