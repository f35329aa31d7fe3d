package dev.cairn.domain.transfer.notes;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of label in a Markdown file. A label is a line that acts as a heading without being one. It applies until
 * the next label of the same kind.
 */
enum SectionLabel {
    /** A bold or italic line, such as {@code **Don't**}. */
    EMPHASISED,
    /** A line that ends in a colon, such as {@code Never do this:}. */
    COLON,
    /** A short line that is not a sentence, such as {@code Things we never do}. */
    PLAIN;

    /** The longest heading or introductory text that is repeated whole in front of each note below it. */
    static final int MAX_CHARS = 300;

    private static final int MAX_PLAIN_CHARS = 60;
    private static final Pattern EMPHASIS =
            Pattern.compile("[^\\p{L}\\p{N}*_]*+([*_]{1,3}+)[^*\n]+\\1[^\\p{L}\\p{N}]*+");
    private static final Pattern COLON_AT_END = Pattern.compile("[:：][*_]{0,3}+$");
    private static final Pattern STOP_AT_END = Pattern.compile("[.!?;。！？；।؟][*_)\"”]{0,4}+$");

    static @Nullable SectionLabel of(String text) {
        if (text.length() > MAX_CHARS || endsSentence(text)) {
            return null;
        }
        if (EMPHASIS.matcher(text).matches()) {
            return EMPHASISED;
        }
        if (endsInColon(text)) {
            return COLON;
        }
        return text.length() <= MAX_PLAIN_CHARS && !text.contains("\n") ? PLAIN : null;
    }

    static boolean endsInColon(String text) {
        return COLON_AT_END.matcher(text).find();
    }

    static boolean endsSentence(String text) {
        return STOP_AT_END.matcher(text).find();
    }

    static String withoutColon(String text) {
        return COLON_AT_END.matcher(text).replaceFirst("");
    }
}
