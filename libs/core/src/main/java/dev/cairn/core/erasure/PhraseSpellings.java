package dev.cairn.core.erasure;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists the spellings that are erased together with a phrase: its words joined up, and its camel case split. It leaves
 * out spellings that may well be other words, such as "therapist" for "the rapist" or "we work" for "WeWork".
 */
public final class PhraseSpellings {
    /**
     * A phrase with fewer letters than this is not joined up, because it often spells another word, as "car pet" does.
     */
    private static final int JOINED_FROM = 7;

    /** A phrase with this many letters is unlikely to spell something else by chance. */
    private static final int DISTINCTIVE_FROM = 12;

    /**
     * A phrase with more words than this is not joined up. Nobody writes a sentence without spaces, and each extra
     * spelling slows an erasure that has thousands of phrases.
     */
    private static final int MAX_JOINED_WORDS = 8;

    /**
     * A short phrase with one of these words is not joined up, because they begin or end many other words. Words of one
     * or two letters are treated in the same way.
     */
    private static final Set<String> COMMON_WORDS = Set.of(
            "the", "and", "for", "not", "you", "our", "her", "his", "all", "any", "one", "out", "off", "are", "was",
            "can", "now", "how", "with", "over", "under", "some", "every", "here", "there", "able", "less");

    private PhraseSpellings() {}

    static Stream<String> of(String phrase) {
        String plain = new FoldedText(phrase).letters().strip();
        String spaced = spaced(phrase);
        String joined = plain.replace(" ", "");
        List<String> words = List.of(plain.split(" "));
        boolean joins = words.size() <= MAX_JOINED_WORDS
                && (joined.chars().anyMatch(letter -> letter >= FoldedText.FIRST_UNSPACED_SCRIPT)
                        || (joined.length() >= JOINED_FROM && isDistinctive(plain)));
        return Stream.of(plain, joins ? joined : plain, isDistinctive(spaced) ? spaced : plain);
    }

    /** Normalises the phrase and splits its camel case, so that "GreyOwl" becomes "grey owl". */
    public static String spaced(String phrase) {
        return new FoldedText(phrase).splitAtHumps().letters().strip();
    }

    private static boolean isDistinctive(String words) {
        return words.replace(" ", "").length() >= DISTINCTIVE_FROM
                || Stream.of(words.split(" ")).noneMatch(word -> word.length() <= 2 || COMMON_WORDS.contains(word));
    }
}
