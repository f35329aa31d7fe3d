package dev.cairn.gateway.search;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.search.analysis.Analyser;
import dev.cairn.store.index.IndexViews;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the names that callers use for projects into scopes. */
@Singleton
public class ProjectNames {
    private static final String PREFIX = "repo:";

    private final IndexViews views;

    ProjectNames(IndexViews views) {
        this.views = views;
    }

    /** Empty for any scope that is not a project's. */
    public static String nameOf(Scope scope) {
        return scope.name().startsWith(PREFIX) ? scope.name().substring(PREFIX.length()) : "";
    }

    /** A project's name, its scope, or the path of its folder; blank is global. */
    public Scope scopeOf(Visibility visibility, @Nullable String project) {
        if (project == null || project.isBlank()) {
            return Scope.GLOBAL;
        }
        String name = project.strip();
        String folder = name.replace('\\', '/').replaceFirst("/++$", "");
        int slash = folder.lastIndexOf('/');
        if (slash < 0 || name.startsWith(PREFIX)) {
            return Scope.ofProject(name);
        }
        // owner/name may be a project's whole name, and not a path.
        return views.knownScopes(visibility).stream()
                .filter(scope -> nameOf(scope).equals(Scope.slug(name)))
                .findFirst()
                .orElseGet(() -> Scope.ofProject(folder.substring(slash + 1)));
    }

    /** The caller's projects that the text names as whole words; a longer name wins over one inside it. */
    public List<Scope> namedIn(Visibility visibility, String text) {
        List<Scope> longestFirst = views.knownScopes(visibility).stream()
                .filter(scope -> !nameOf(scope).isEmpty())
                .sorted(Comparator.comparingInt(scope -> -scope.name().length()))
                .toList();
        List<Scope> named = new ArrayList<>();
        String words = words(Scope.slug(text));
        for (Scope scope : longestFirst) {
            String name = words(nameOf(scope));
            if (words.contains(name)) {
                named.add(scope);
                words = words.replace(name, "-");
            }
        }
        return named;
    }

    /** With a hyphen either side of each word, where a character of a script without spaces is a word. */
    private static String words(String slug) {
        StringBuilder words = new StringBuilder("-");
        slug.codePoints()
                .forEach(c -> words.append(
                        Analyser.isUnspaced(c) ? "-" + Character.toString(c) + "-" : Character.toString(c)));
        return words.append('-').toString().replaceAll("-+", "-");
    }
}
