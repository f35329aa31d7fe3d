package dev.cairn.core.compare;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The form of a text in which only what it says is left. */
public final class CanonicalText {
    private static final Pattern WIDE_OR_NARROW = Pattern.compile("[\\uFF01-\\uFFEE]{1,64}+");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u00AD\\u200B\\u200E\\u200F\\u2060\\uFEFF]");
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]++");

    /** Spaces beside Chinese, and around a comma or a semicolon that is not between digits, as in "1, 5". */
    private static final Pattern IDLE_SPACE =
            Pattern.compile("(?<=[\\p{IsHan}。、]) | (?=[\\p{IsHan}。、,;])|(?<=\\D[,;:]) |(?<=[,;]) (?=\\D)");

    private static final String END_MARKS = ".!?。…;, ";

    /** End marks that say something: a question, the dot of "git add .", the ! of ":q!". */
    private static final Pattern TELLING_END = Pattern.compile("(?:\\?| \\.|(?:^|[ \\w])[:._/\\\\$-]\\w{0,40}[!;])$");

    private CanonicalText() {}

    /** A coarse form, for looking texts up. Stored hashes are made of it, so it must not change. */
    public static String of(String text) {
        return withoutEndMarks(evenlySpaced(text)).toLowerCase(Locale.ROOT);
    }

    /** Texts that agree in this form are the same text. */
    public static String keepingCase(String text) {
        String spaced = evenlySpaced(text);
        return TELLING_END.matcher(spaced).find() ? spaced : withoutEndMarks(spaced);
    }

    /** Only width is folded, and not all that NFKC folds, which would turn 10² into 102. */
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
        return IDLE_SPACE.matcher(spaced).replaceAll("");
    }

    /** Dots after a slash, and two dots after a space, are a path, as in "cd ..". */
    private static String withoutEndMarks(String text) {
        int end = text.length();
        while (end > 0 && END_MARKS.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        boolean path = text.startsWith("/.", end - 1) || (text.endsWith(" ..") && end == text.length() - 3);
        return path ? text : text.substring(0, end);
    }
}
