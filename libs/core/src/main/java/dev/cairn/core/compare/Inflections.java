package dev.cairn.core.compare;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Converts between forms of an English word, such as "owns", "own" and "owning". The past tense is not turned into the
 * present, because it states a different fact.
 */
final class Inflections {
    private static final Map<String, String> IRREGULAR =
            pairs("has/have does/do goes/go were/was reaches/reach attaches/attach searches/search teaches/teach");

    private static final Map<String, String> PARTICIPLES = pairs(
            "built/building written/writing run/running kept/keeping sent/sending held/holding led/leading made/making"
                    + " paid/paying read/reading set/setting chosen/choosing driven/driving taken/taking done/doing"
                    + " sold/selling taught/teaching shown/showing");

    private Inflections() {}

    /** Removes a final s, which gives the singular of a noun or the base form of a verb. */
    static String plain(String word) {
        if (word.length() < 4
                || !word.endsWith("s")
                || IRREGULAR.containsKey(word)
                || word.endsWith("ss")
                || word.endsWith("us")
                || word.endsWith("is")) {
            return IRREGULAR.getOrDefault(word, word);
        }
        if (word.endsWith("ies") && word.length() > 4) {
            return cut(word, 3) + "y";
        }
        return cut(word, Stream.of("sses", "shes", "xes", "tches", "nches").anyMatch(word::endsWith) ? 2 : 1);
    }

    static boolean isRegularPlural(String word) {
        return !IRREGULAR.containsKey(word) && !plain(word).equals(word);
    }

    static boolean isProgressiveOf(String form, String verb) {
        return form.equals(verb + "ing")
                || (verb.endsWith("e") && form.equals(cut(verb, 1) + "ing"))
                || form.equals(verb + verb.charAt(verb.length() - 1) + "ing");
    }

    /** Turns a past participle into its -ing form, such as "owned" into "owning". Other words give an empty result. */
    static Optional<String> progressiveOfParticiple(String word) {
        if (PARTICIPLES.containsKey(word) || !word.endsWith("ed")) {
            return Optional.ofNullable(PARTICIPLES.get(word));
        }
        return Optional.of(word.endsWith("ied") ? cut(word, 3) + "ying" : cut(word, 2) + "ing");
    }

    private static String cut(String word, int letters) {
        return word.substring(0, word.length() - letters);
    }

    private static Map<String, String> pairs(String spaced) {
        return Stream.of(spaced.split(" "))
                .map(pair -> pair.split("/"))
                .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
    }
}
