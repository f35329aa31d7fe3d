package dev.cairn.cli.workspace;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.cairn.cli.capture.CapturedProjectFinder;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.json.LightJson;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Asks the server for a project's scope, since only the server knows whether another project has the same name.
 *
 * @param home CAIRN_HOME
 * @param server a function that posts a request to {@link #ROUTE} and returns the reply
 */
public record ScopeResolver(Path home, UnaryOperator<LightJson> server) {
    public static final String ROUTE = "/scopes/resolve";

    public static ScopeResolver of(Api api) {
        return of(Settings.load().home(), api);
    }

    public static ScopeResolver of(Path home, Api api) {
        return new ScopeResolver(
                home,
                request -> LightJson.read(
                        api.post(ROUTE, new RawValue(request.toString())).toString()));
    }

    public String scope(ProjectName name) {
        return name.origin() == null ? name.scope() : field(resolve(name), "scope");
    }

    /**
     * Returns the scope of the working folder's project, or null outside a project. If that scope is an alias of
     * another, the other is returned, since hooks read from that one.
     */
    public @Nullable String workingFolderScope() {
        Workspace workspace = Workspace.of(Path.of(""));
        boolean inProject = workspace.isProject() && !workspace.project().equals(ProjectName.GLOBAL);
        return inProject ? field(resolve(workspace.project()), "project") : null;
    }

    /** Returns what {@link #scope} would, without registering the project on the server. */
    public String preview(ProjectName name) {
        return name.origin() == null ? name.scope() : field(ask(name, true), "scope");
    }

    /**
     * Asks the server for the project's scope, and registers the project if it is new. The first project to register a
     * name gets the scope of that name. So if this machine has already captured conversations into that scope, their
     * project is registered first.
     */
    private LightJson resolve(ProjectName name) {
        LightJson known = ask(name, true);
        if (known.isTrue("settled")) {
            return known;
        }
        CapturedProjectFinder.firstIn(home, name.scope()).ifPresent(earlier -> ask(earlier, false));
        return ask(name, false);
    }

    private LightJson ask(ProjectName name, boolean dryRun) {
        return server.apply(new LightJson()
                .with("scope", name.scope())
                .with("origin", name.origin())
                .with("dry_run", dryRun));
    }

    private static String field(LightJson reply, String name) {
        String scope = reply.text(name);
        if (scope == null) {
            throw CairnException.invalid(
                    "unexpected_reply", "The server did not answer as Cairn does. Check CAIRN_URL.");
        }
        return scope;
    }
}
