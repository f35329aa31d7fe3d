package dev.cairn.core.text;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Measures how similarly two names are spelled, in order to suggest the name that a caller meant. */
public final class SpellingSimilarity {
    private SpellingSimilarity() {}

    /** Returns Dice's coefficient of the names' pairs of letters, from 0 to 1. */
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
