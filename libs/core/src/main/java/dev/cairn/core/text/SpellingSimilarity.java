package dev.cairn.core.text;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How alike two names are spelt, to suggest the one that was meant. */
public final class SpellingSimilarity {
    private SpellingSimilarity() {}

    /** Dice's coefficient of their pairs of letters, from 0 to 1. */
    public static double between(String one, String other) {
        Set<String> first = of(one);
        Set<String> second = of(other);
        return 2.0 * first.stream().filter(second::contains).count() / (first.size() + second.size());
    }

    private static Set<String> of(String name) {
        String ended = ":" + name.toLowerCase(Locale.ROOT) + ":";
        return IntStream.range(0, ended.length() - 1)
                .mapToObj(i -> ended.substring(i, i + 2))
                .collect(Collectors.toSet());
    }
}
