package dev.cairn.core.compare;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Normalizes a text for comparison, by evening out spacing, character width, quotes and end punctuation. */
public final class CanonicalText {
    private static final Pattern WIDE_OR_NARROW = Pattern.compile("[\\uFF01-\\uFFEE]{1,64}+");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u00AD\\u200B\\u200E\\u200F\\u2060\\uFEFF]");
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]++");

    /** Matches meaningless spaces: those beside Chinese, and those around a comma or semicolon, except in "1, 5". */
    private static final Pattern MEANINGLESS_SPACE =
            Pattern.compile("(?<=[\\p{IsHan}。、]) | (?=[\\p{IsHan}。、,;])|(?<=\\D[,;:]) |(?<=[,;]) (?=\\D)");

    private static final String END_MARKS = ".!?。…;, ";

    /** Matches end punctuation that carries meaning: a question mark, the dot of "git add .", the ! of ":q!". */
    private static final Pattern MEANINGFUL_END =
            Pattern.compile("(?:\\?| \\.|(?:^|[ \\w])[:._/\\\\$-]\\w{0,40}[!;])$");

    private CanonicalText() {}

    /**
     * Returns a lower-case form for looking texts up; two texts with the same form may still differ in meaning. Stored
     * hashes are computed from this form, so it must not change.
     */
    public static String of(String text) {
        return withoutEndMarks(evenlySpaced(text)).toLowerCase(Locale.ROOT);
    }

    /** Returns a stricter form that keeps case. Two texts with the same form count as the same text. */
    public static String keepingCase(String text) {
        String spaced = evenlySpaced(text);
        return MEANINGFUL_END.matcher(spaced).find() ? spaced : withoutEndMarks(spaced);
    }

    /** Applies NFKC to full- and half-width characters only, because full NFKC would turn 10² into 102. */
    private static String evenlySpaced(String text) {
        String narrow = WIDE_OR_NARROW
                .matcher(text)
                .replaceAll(run -> Matcher.quoteReplacement(Normalizer.normalize(run.group(), Normalizer.Form.NFKC)));
        String composed = Normalizer.normalize(INVISIBLE.matcher(narrow).replaceAll(""), Normalizer.Form.NFC)
                .replace('’', '\'')
                .replace('‘', '\'')
                .replace('“', '"')
                .replace('”', '"')
                .replace('−', '-');
        String spaced = SPACES.matcher(composed).replaceAll(" ").strip();
        return MEANINGLESS_SPACE.matcher(spaced).replaceAll("");
    }

    /** Strips end punctuation, but keeps dots that are part of a path, as in "cd .." or "src/.". */
    private static String withoutEndMarks(String text) {
        int end = text.length();
        while (end > 0 && END_MARKS.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        boolean path = text.startsWith("/.", end - 1) || (text.endsWith(" ..") && end == text.length() - 3);
        return path ? text : text.substring(0, end);
    }
}
