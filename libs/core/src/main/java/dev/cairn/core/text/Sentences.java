package dev.cairn.core.text;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Cuts English or Chinese text into sentences and lines. A dot inside a name, path or version does not end one. */
public final class Sentences {
    private static final Pattern END = Pattern.compile("\\R|(?<=[。！？])|(?<=[.!?])(?<!\\b(?:e\\.g|i\\.e|vs)\\.)\\h");

    /** A run of characters that is longer than this is not treated as a word, and may be cut anywhere. */
    private static final int LONGEST_WORD = 100;

    /** Chinese punctuation that counts as a word boundary, since that script has no spaces to cut at. */
    private static final String PAUSES = "。！？，；：、";

    private Sentences() {}

    /**
     * Shortens a text to at most {@code chars}, including the ellipsis. It cuts after a sentence if that keeps at least
     * half of the limit, and otherwise after a word.
     */
    public static String shorten(String text, int chars) {
        if (text.length() <= chars) {
            return text;
        }
        int word = wordBoundary(text, 0, chars - 1);
        int end = END.matcher(text.substring(0, word + 1))
                .results()
                .mapToInt(MatchResult::start)
                .filter(at -> at <= word && at >= chars / 2)
                .max()
                .orElse(word);
        return text.substring(0, end).stripTrailing() + "…";
    }

    /** Finds the last word boundary after {@code floor} and no later than {@code at}, which must be inside the text. */
    public static int wordBoundary(String text, int floor, int at) {
        for (int i = at; i > Math.max(floor, at - LONGEST_WORD); i--) {
            if (Character.isWhitespace(text.charAt(i)) || PAUSES.indexOf(text.charAt(i - 1)) >= 0) {
                return i;
            }
        }
        return at > floor && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
    }

    public static List<String> of(String text) {
        return END.splitAsStream(text)
                .map(String::strip)
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }

    /** Measures a text comparably across scripts, by counting a CJK character as three letters. */
    public static int width(String text) {
        return text.codePoints()
                .map(point -> ContentLength.isCjk(point) ? 3 : 1)
                .sum();
    }

    /** Returns at most the first {@code chars} characters, without splitting a surrogate pair. */
    public static String head(String text, int chars) {
        return text.length() <= chars
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(chars)) ? chars - 1 : chars);
    }
}
