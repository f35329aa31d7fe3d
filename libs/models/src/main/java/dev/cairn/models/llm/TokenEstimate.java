package dev.cairn.models.llm;

import java.util.regex.Pattern;

/**
 * Estimates token counts without a tokenizer. Four ASCII characters count as one token, as does each other character.
 */
public final class TokenEstimate {
    private static final int ASCII_PER_TOKEN = 4;

    /** Matches a word, a number, or up to three characters of a script that has no spaces. */
    private static final Pattern WORD =
            Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]{1,3}|[\\p{L}\\p{M}]+|\\p{N}+");

    private TokenEstimate() {}

    /** Returns a lower bound on the token count in any language, by counting words, since no token spans two words. */
    static long atLeast(String text) {
        return WORD.matcher(text).results().count();
    }

    public static int of(String text) {
        long weight = text.codePoints().mapToLong(TokenEstimate::weight).sum();
        return (int) ((weight + ASCII_PER_TOKEN - 1) / ASCII_PER_TOKEN);
    }

    /** Returns the end offset of the longest stretch from {@code start} that fits in {@code tokens}. */
    public static int end(String text, int start, int tokens) {
        long left = (long) tokens * ASCII_PER_TOKEN;
        int end = start;
        while (end < text.length() && left >= weight(text.charAt(end))) {
            left -= weight(text.charAt(end));
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    /** Returns the start offset of the longest stretch up to {@code end} that fits in {@code tokens}. */
    public static int start(String text, int end, int tokens) {
        long left = (long) tokens * ASCII_PER_TOKEN;
        int start = end;
        while (start > 0 && left >= weight(text.charAt(start - 1))) {
            left -= weight(text.charAt(start - 1));
            start -= Character.charCount(text.codePointBefore(start));
        }
        return start;
    }

    private static int weight(int character) {
        return character < 0x80 ? 1 : ASCII_PER_TOKEN;
    }
}
