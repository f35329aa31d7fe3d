package dev.cairn.cli.brief;

import dev.cairn.cli.http.Api;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Path;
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
        String named = scope == null ? scopeHere(api) : scope;
        return "?" + Api.parameter("scope", named) + Api.parameter("space", space);
    }

    private static @Nullable String scopeHere(Api api) {
        ProjectName project = Workspace.of(Path.of("")).projectOrGlobal();
        return project.equals(ProjectName.GLOBAL)
                ? null
                : ScopeResolver.of(Settings.load().home(), api).followingAlias(project);
    }
}
