package dev.cairn.core.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes and recognizes the {@code [REDACTED:<kind>]} marker that replaces a secret. */
final class Placeholder {
    static final String OPENING = "[REDACTED:";

    private static final Pattern WHOLE = Pattern.compile("\\[REDACTED:[a-z_]{1,24}]");

    private Placeholder() {}

    static String of(String kind) {
        return OPENING + kind + "]";
    }

    /** Returns the position after the placeholder that starts here, or the next position if none does. */
    static int skip(String text, int position) {
        if (!text.startsWith(OPENING, position)) {
            return position + 1;
        }
        Matcher placeholder = WHOLE.matcher(text).region(position, text.length());
        return placeholder.lookingAt() ? placeholder.end() : position + 1;
    }

    static String removeAll(String text) {
        return text.contains(OPENING) ? WHOLE.matcher(text).replaceAll("") : text;
    }
}
