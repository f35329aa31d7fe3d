package dev.cairn.core.erasure;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists the folded spellings that are erased with a phrase: its words run together, and its camel case taken apart. It
 * leaves out those that may well be other words, as "therapist" for "the rapist" or "we work" for "WeWork".
 */
public final class PhraseSpellings {
    /** Fewer letters than this often run together into another word, as "car pet" does. */
    private static final int JOINED_FROM = 7;

    /** So many letters hardly spell something else by chance. */
    private static final int DISTINCTIVE_FROM = 12;

    /** Nobody runs a sentence together, and an erasure may look for thousands of them. */
    private static final int MAX_JOINED_WORDS = 8;

    /** With those of one or two letters, the words that begin or end many others. */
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

    /** Folded, with a space at each hump: "grey owl" for "GreyOwl". */
    public static String spaced(String phrase) {
        return new FoldedText(phrase).splitAtHumps().letters().strip();
    }

    private static boolean isDistinctive(String words) {
        return words.replace(" ", "").length() >= DISTINCTIVE_FROM
                || Stream.of(words.split(" ")).noneMatch(word -> word.length() <= 2 || COMMON_WORDS.contains(word));
    }
}
