package dev.cairn.cli.brief;

import dev.cairn.cli.http.Api;
import dev.cairn.cli.workspace.ScopeResolver;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which project a brief or a timeline is of. */
final class ScopeOptions {
    @Option(names = "--scope", description = "global, repo:NAME, agent:NAME or user:ID. Default: this checkout's.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "One space; all of yours by default.")
    @Nullable
    String space;

    /** A query string. Outside a checkout it names no scope unless one was given. */
    String query(Api api) {
        String named = scope == null ? ScopeResolver.of(api).workingFolderScope() : scope;
        return "?" + Api.parameter("scope", named) + Api.parameter("space", space);
    }
}
