package dev.cairn.search.read;

import dev.cairn.core.scope.Scope;
import dev.cairn.search.SearchResult.UnknownScope;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells a misspelt scope from an empty answer. */
final class NearestScopes {
    private static final int SUGGESTIONS = 3;

    private NearestScopes() {}

    /** Empty if the scope is known. */
    static Optional<UnknownScope> check(Scope asked, List<Scope> known) {
        if (asked.isGlobal() || known.contains(asked)) {
            return Optional.empty();
        }
        Set<String> pairs = letterPairs(asked);
        List<Scope> nearest = known.stream()
                .filter(scope -> !scope.isGlobal())
                .sorted(Comparator.comparingDouble(scope -> -likeness(pairs, letterPairs(scope))))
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

    /** Dice's coefficient. */
    private static double likeness(Set<String> first, Set<String> second) {
        return 2.0 * first.stream().filter(second::contains).count() / (first.size() + second.size());
    }

    private static Set<String> letterPairs(Scope scope) {
        String slug = scope.name().substring(scope.name().indexOf(':')) + ":";
        return IntStream.range(0, slug.length() - 1)
                .mapToObj(i -> slug.substring(i, i + 2))
                .collect(Collectors.toSet());
    }
}
