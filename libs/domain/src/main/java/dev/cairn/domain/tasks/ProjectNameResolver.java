package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.ProjectOrigin;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import dev.cairn.search.analysis.Analyser;
import dev.cairn.store.index.IndexViewFactory;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Turns the names that callers use for projects into scopes. */
@Singleton
public class ProjectNameResolver {
    private static final String PREFIX = "repo:";

    private final IndexViewFactory views;
    private final ScopeRepository stored;
    private final ProjectRepository projects;
    private final WorkspaceRepository workspaces;
    private final ProjectScopeService scopes;

    ProjectNameResolver(
            IndexViewFactory views,
            ProjectRepository projects,
            WorkspaceRepository workspaces,
            ProjectScopeService scopes,
            ScopeRepository stored) {
        this.stored = stored;
        this.views = views;
        this.projects = projects;
        this.workspaces = workspaces;
        this.scopes = scopes;
    }

    /** Returns the project's name from its {@code repo:} scope, or an empty string for any other kind of scope. */
    public static String nameOf(Scope scope) {
        return scope.name().startsWith(PREFIX) ? scope.name().substring(PREFIX.length()) : "";
    }

    /** Whether the text holds the project's own name, as whole words. */
    public static boolean isSpelledOut(Scope scope, String text) {
        return words(Scope.slug(text)).contains(words(nameOf(scope)));
    }

    /** Resolves a project's name, alias, scope or folder path to its scope. A blank project means the global scope. */
    public Scope scopeOf(Visibility visibility, @Nullable String project) {
        return scopeOf(visibility, project, (name, workspace) -> name);
    }

    /**
     * Returns the scope of the named project or, if none is named, of the workspace (the caller's working folder).
     * Unlike the overload above, it gives different projects with the same folder name different scopes, and stores
     * that choice.
     */
    public Scope scopeOf(
            Caller caller, Visibility visibility, @Nullable String project, Optional<WorkspaceRef> workspace) {
        BiFunction<Scope, WorkspaceRef, Scope> distinct = (name, place) -> {
            String remote = workspace
                    .filter(own -> !place.isOutside(own))
                    .map(WorkspaceRef::repo)
                    .map(RepoState::remote)
                    .orElse(null);
            return scopes.assign(
                    caller,
                    name,
                    remote == null ? ProjectOrigin.ofFolder(place.path()) : ProjectOrigin.ofRemote(remote));
        };
        return workspace.isPresent() && (project == null || project.isBlank())
                ? scopeAt(visibility, workspace.get(), distinct)
                : scopeOf(visibility, project, distinct);
    }

    private Scope scopeOf(
            Visibility visibility, @Nullable String project, BiFunction<Scope, WorkspaceRef, Scope> ofFolder) {
        if (project == null || project.isBlank()) {
            return Scope.GLOBAL;
        }
        String name = project.strip();
        if (name.startsWith(PREFIX)) {
            return stored.storedAs(visibility, Scope.ofProject(name), false);
        }
        if (!name.contains("/") && !name.contains("\\")) {
            return unaliased(visibility, stored.storedAs(visibility, Scope.ofProject(name), false));
        }
        // A name with a slash may be a project's name, such as owner/repo. If there is no such project, it is a path.
        return views.knownScopes(visibility).stream()
                .filter(scope -> nameOf(scope).equals(Scope.slug(name)))
                .findFirst()
                .orElseGet(() -> scopeAt(visibility, WorkspaceRef.at(name), ofFolder));
    }

    /** Resolves an alias to its project's scope. Any other scope is returned as it is. */
    public Scope resolveAlias(Visibility visibility, Scope scope) {
        return nameOf(scope).isEmpty() ? scope : unaliased(visibility, scope);
    }

    /**
     * Returns the scope of the project that this workspace was last used for, or else that another checkout of its
     * repository was. If there is neither, the scope is named after the workspace's folder.
     */
    private Scope scopeAt(
            Visibility visibility, WorkspaceRef workspace, BiFunction<Scope, WorkspaceRef, Scope> ofFolder) {
        List<WorkspaceBinding> bindings = workspaces.at(visibility, workspace);
        if (bindings.isEmpty() && workspace.repo() != null) {
            bindings = workspaces.ofRepository(visibility, workspace.repo());
        }
        String folder = workspace.path().substring(workspace.path().lastIndexOf('/') + 1);
        return bindings.isEmpty()
                ? unaliased(visibility, ofFolder.apply(Scope.ofProject(folder).withoutSymbols(), workspace))
                : bindings.get(0).project().scope();
    }

    /**
     * Finds the visible projects whose name or alias appears in the text as whole words. Longer names are matched
     * first, so "billing api" does not also count as a mention of "billing".
     */
    public List<Scope> namedIn(Visibility visibility, String text) {
        return namedIn(visibility, text, Set.of());
    }

    /** Finds the projects that the text mentions, but not by a name or alias that is in {@code ignored}. */
    public List<Scope> namedIn(Visibility visibility, String text, Set<String> ignored) {
        Map<String, Scope> meanings = new LinkedHashMap<>();
        projects.aliases(visibility)
                .forEach(alias -> meanings.putIfAbsent(
                        nameOf(alias.alias()), alias.scopeRef().scope()));
        views.knownScopes(visibility).forEach(scope -> meanings.put(nameOf(scope), scope));
        List<Map.Entry<String, Scope>> longestFirst = meanings.entrySet().stream()
                .filter(meaning -> !meaning.getKey().isEmpty() && !ignored.contains(meaning.getKey()))
                .sorted(Comparator.comparingInt(meaning -> -meaning.getKey().length()))
                .toList();
        List<Scope> named = new ArrayList<>();
        String words = words(Scope.slug(text));
        for (Map.Entry<String, Scope> meaning : longestFirst) {
            String name = words(meaning.getKey());
            if (words.contains(name)) {
                named.add(meaning.getValue());
                words = words.replace(name, "-");
            }
        }
        return named.stream().distinct().toList();
    }

    /**
     * Returns the scope that {@code named} is an alias of. Returns {@code named} itself if it is no alias, or if a
     * visible space has a registered project of that name.
     */
    private Scope unaliased(Visibility visibility, Scope named) {
        return projects.aliases(visibility).stream()
                .filter(alias -> alias.alias().equals(named))
                .findFirst()
                .filter(alias -> projects.withScope(visibility, named).isEmpty())
                .map(alias -> alias.scopeRef().scope())
                .orElse(named);
    }

    /** Puts a hyphen on both sides of each word. In a script without spaces, each character counts as a word. */
    private static String words(String slug) {
        StringBuilder words = new StringBuilder("-");
        slug.codePoints()
                .forEach(c -> words.append(
                        Analyser.isUnspaced(c) ? "-" + Character.toString(c) + "-" : Character.toString(c)));
        return words.append('-').toString().replaceAll("-+", "-");
    }
}
