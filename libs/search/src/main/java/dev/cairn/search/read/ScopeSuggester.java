package dev.cairn.search.read;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.SpellingSimilarity;
import dev.cairn.search.SearchResult.UnknownScope;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Detects a scope that does not exist, and suggests the known scopes with the most similar names. */
final class ScopeSuggester {
    private static final int SUGGESTIONS = 3;

    private ScopeSuggester() {}

    /** Returns a message with suggestions, or null if the scope exists. */
    static @Nullable UnknownScope check(Scope asked, List<Scope> known) {
        if (asked.isGlobal() || known.contains(asked)) {
            return null;
        }

        List<Scope> nearest = known.stream()
                .filter(scope -> !scope.isGlobal())
                .sorted(Comparator.comparingDouble(scope -> -SpellingSimilarity.between(name(asked), name(scope))))
                .limit(SUGGESTIONS)
                .toList();
        String advice = nearest.isEmpty()
                ? ""
                : nearest.stream()
                        .map(Scope::name)
                        .collect(Collectors.joining(", ", " The nearest known scopes: ", "."));
        return new UnknownScope(
                "Nothing has been written to " + asked + ", so only global was read." + advice, nearest);
    }

    private static String name(Scope scope) {
        return scope.name().substring(scope.name().indexOf(':') + 1);
    }
}
