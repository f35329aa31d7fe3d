package dev.cairn.core.erasure;

import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.TextRange;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text normalised for finding phrases. It ignores letter case, Unicode form, invisible characters, and whether words
 * are separated by spaces, line breaks, hyphens or underscores. Each character keeps its position in the original.
 *
 * <p>A <i>hump</i> is where capitals or digits begin a new word with no space, as in {@code myGreyOwl2}.
 */
public final class FoldedText {
    /** This character replaces each "[erased]" placeholder, so that no phrase is found inside or across one. */
    static final char BARRIER = '\0';

    /** Scripts from Thai on are mostly written without spaces, so nothing there tells where a word ends. */
    static final char FIRST_UNSPACED_SCRIPT = 0x0E00;

    private static final int COMBINING_DOT = 0x307;

    /** Stands in {@code origins}, in place of a source position, for a space that was inserted at a hump. */
    private static final int HUMP = -1;

    /** Matches an escape for a line break, a tab or a character, as JSON and string literals write it, even nested. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\{1,4}+(?:[nrt]|u(\\p{XDigit}{4}))");

    /** Caches each character's folded form. It needs no lock, because every thread would store the same string. */
    private static final @Nullable String[] FOLDED = new String[Character.MAX_VALUE + 1];

    private final String source;
    private final boolean unescaped;
    private final boolean split;
    private final BitSet humps = new BitSet();
    private char[] letters;
    private int[] origins;
    private int length;

    public FoldedText(String source) {
        this(source, false);
    }

    private FoldedText(String source, boolean unescaped) {
        this.source = source;
        this.unescaped = unescaped;
        split = false;
        letters = new char[source.length() + 1];
        origins = new int[source.length() + 1];
        int at = 0;
        int lastType = Character.UNASSIGNED;
        int lastOfCapitals = 0;
        while (at < source.length()) {
            int character = source.codePointAt(at);
            if (character == '[' && source.startsWith(RemovedRanges.PLACEHOLDER, at)) {
                add(BARRIER, at);
                lastType = Character.UNASSIGNED;
                at += RemovedRanges.PLACEHOLDER.length();
            } else {
                Matcher escape = escapeAt(at);
                if (escape != null) {
                    character = escape.group(1) == null ? ' ' : Integer.parseInt(escape.group(1), 16);
                }
                int type = Character.getType(character);
                if (type != Character.NON_SPACING_MARK && type != Character.FORMAT) {
                    if (lastType == Character.UPPERCASE_LETTER && type == Character.LOWERCASE_LETTER) {
                        // In "XMLParser", the last capital begins a new word.
                        humps.set(lastOfCapitals, lastOfCapitals > 0);
                    } else if (type != lastType && formsHumps(type) && formsHumps(lastType)) {
                        humps.set(length);
                    }
                    lastOfCapitals = type == lastType ? length : 0;
                    lastType = type;
                }
                String folded = folded(character);
                for (int unit = 0; unit < folded.length(); unit++) {
                    add(folded.charAt(unit), at);
                }
                at = endOfCharacter(at);
            }
        }
    }

    private FoldedText(FoldedText whole) {
        source = whole.source;
        unescaped = whole.unescaped;
        split = true;
        letters = new char[whole.length + whole.humps.cardinality()];
        origins = new int[letters.length];
        for (int at = 0; at < whole.length; at++) {
            if (whole.humps.get(at)) {
                add(' ', HUMP);
            }
            add(whole.letters[at], whole.origins[at]);
        }
    }

    /**
     * Lists the ways to read a text: as written, with its escapes decoded, and each of those split at its humps. The
     * undecoded reading is kept because a backslash may also be part of a path.
     */
    public static List<FoldedText> readings(String source) {
        List<FoldedText> readings = new ArrayList<>(List.of(new FoldedText(source)));
        if (source.indexOf('\\') >= 0 && ESCAPE.matcher(source).find()) {
            readings.add(new FoldedText(source, true));
        }
        readings.addAll(readings.stream()
                .filter(whole -> !whole.humps.isEmpty())
                .map(FoldedText::splitAtHumps)
                .toList());
        return readings;
    }

    FoldedText splitAtHumps() {
        return new FoldedText(this);
    }

    boolean isSplit() {
        return split;
    }

    /**
     * Whether a match over this range is accepted. In a text that was split at its humps, the match must span a hump,
     * so that "Java" is not found in "JavaScript". In any other text, every match is accepted.
     */
    public boolean counts(int start, int end) {
        return !split || Arrays.stream(origins, start, end).anyMatch(origin -> origin == HUMP);
    }

    public String letters() {
        return new String(letters, 0, length);
    }

    /**
     * Whether this position lies between two characters of the source. One character can fold to several letters, as
     * "ß" does to "ss", and a match must not begin or end among them.
     */
    boolean isBetweenCharacters(int position) {
        return position == 0 || position == length || origins[position] != origins[position - 1];
    }

    /** Converts a range of the folded text to the range of the source that it came from. */
    public TextRange source(int start, int end) {
        return new TextRange(origins[start], endOfCharacter(origins[end - 1]));
    }

    private int endOfCharacter(int at) {
        Matcher escape = escapeAt(at);
        return escape == null ? at + Character.charCount(source.codePointAt(at)) : escape.end();
    }

    private @Nullable Matcher escapeAt(int at) {
        if (!unescaped || source.charAt(at) != '\\') {
            return null;
        }
        Matcher escape = ESCAPE.matcher(source).region(at, source.length());
        return escape.lookingAt() ? escape : null;
    }

    /** Folds one character. The first 65,536 characters are cached, because an erasure reads the whole archive. */
    private static String folded(int character) {
        if (character >= FOLDED.length) {
            return fold(character);
        }
        String known = FOLDED[character];
        if (known == null) {
            known = fold(character);
            FOLDED[character] = known;
        }
        return known;
    }

    private static String fold(int character) {
        if (Character.getType(character) == Character.FORMAT) {
            return "";
        }
        StringBuilder folded = new StringBuilder();
        // Drop the combining dot, so that the Turkish İ folds to a plain i.
        Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .codePoints()
                .filter(form -> form != COMBINING_DOT)
                .map(form -> form == '’' ? '\'' : Character.toLowerCase(form))
                .flatMap(form -> Character.toString(form).chars())
                .forEach(unit -> folded.append(isGap((char) unit) ? ' ' : (char) unit));
        return folded.toString();
    }

    private static boolean formsHumps(int type) {
        return type == Character.LOWERCASE_LETTER
                || type == Character.UPPERCASE_LETTER
                || type == Character.DECIMAL_DIGIT_NUMBER;
    }

    private static boolean isGap(char letter) {
        return Character.isWhitespace(letter)
                || letter == '_'
                || Character.getType(letter) == Character.DASH_PUNCTUATION;
    }

    private void add(char letter, int origin) {
        if (letter == ' ' && length > 0 && letters[length - 1] == ' ') {
            return;
        }
        if (length == letters.length) {
            letters = Arrays.copyOf(letters, length * 2);
            origins = Arrays.copyOf(origins, length * 2);
        }
        letters[length] = letter;
        origins[length++] = origin;
    }
}
