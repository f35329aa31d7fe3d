package dev.cairn.gateway.console.frame;

/** Cuts a text for a list or a drawing. */
public final class Shortened {
    private Shortened() {}

    /** At most so many characters, and an ellipsis if there were more. */
    public static String to(int characters, String text) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + "…";
    }
}
