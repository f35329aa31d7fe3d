package dev.cairn.search.read;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.SpellingSimilarity;
import dev.cairn.search.SearchResult.UnknownScope;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Detects a scope that does not exist, and suggests the known scopes with the most similar names. */
final class ScopeSuggester {
    private static final int SUGGESTIONS = 3;

    private ScopeSuggester() {}

    /** Empty if the scope is known. */
    static Optional<UnknownScope> check(Scope asked, List<Scope> known) {
        if (asked.isGlobal() || known.contains(asked)) {
            return Optional.empty();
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
        return Optional.of(new UnknownScope(
                "Nothing has been written to " + asked + ", so only global was read." + advice, nearest));
    }

    private static String name(Scope scope) {
        return scope.name().substring(scope.name().indexOf(':') + 1);
    }
}
