package dev.cairn.core.erasure;

import dev.cairn.core.text.TextCuts;
import dev.cairn.core.text.TextRange;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;

/**
 * A text without the differences that do not make it another phrase: letter case, Unicode form, invisible characters,
 * and whether words are parted by spaces, line breaks, hyphens or underscores. Each character knows where it came from.
 */
public final class FoldedText {
    /** Stands for a placeholder, so that no phrase is found inside one or across one. */
    static final char BARRIER = '\0';

    private static final int COMBINING_DOT = 0x307;

    private final String source;
    private final StringBuilder letters;
    private int[] origins;

    public FoldedText(String source) {
        this.source = source;
        letters = new StringBuilder(source.length());
        origins = new int[source.length() + 1];
        int at = 0;
        while (at < source.length()) {
            int character = source.codePointAt(at);
            if (character == '[' && source.startsWith(TextCuts.PLACEHOLDER, at)) {
                add(BARRIER, at);
                at += TextCuts.PLACEHOLDER.length();
            } else {
                fold(character, at);
                at += Character.charCount(character);
            }
        }
    }

    public String letters() {
        return letters.toString();
    }

    /** Whether a match may begin or end before this position: never inside one character of the source. */
    boolean isBetweenCharacters(int position) {
        return position == 0 || position == letters.length() || origins[position] != origins[position - 1];
    }

    /** The stretch of the source that these folded positions came from. */
    public TextRange source(int start, int end) {
        return new TextRange(origins[start], source.offsetByCodePoints(origins[end - 1], 1));
    }

    private void fold(int character, int origin) {
        if (character < 0x80) {
            add(Character.toLowerCase((char) character), origin);
        } else if (Character.getType(character) != Character.FORMAT) {
            String forms = Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKD)
                    .toLowerCase(Locale.ROOT)
                    .toUpperCase(Locale.ROOT);
            // The dot is dropped for the Turkish İ, whose lower case is a plain i.
            forms.codePoints()
                    .filter(form -> form != COMBINING_DOT)
                    .map(form -> form == '’' ? '\'' : Character.toLowerCase(form))
                    .forEach(form -> Character.toString(form).chars().forEach(unit -> add((char) unit, origin)));
        }
    }

    private void add(char letter, int origin) {
        boolean gap = Character.isWhitespace(letter)
                || letter == '_'
                || Character.getType(letter) == Character.DASH_PUNCTUATION;
        if (gap && !letters.isEmpty() && letters.charAt(letters.length() - 1) == ' ') {
            return;
        }
        if (letters.length() == origins.length) {
            origins = Arrays.copyOf(origins, origins.length * 2);
        }
        origins[letters.length()] = origin;
        letters.append(gap ? ' ' : letter);
    }
}
