package dev.cairn.core.text;

/** Makes any string safe to store: PostgreSQL refuses NUL, and a lone surrogate has no UTF-8 form. */
public final class CleanText {
    private static final char REPLACEMENT = '\uFFFD';

    private CleanText() {}

    /** Drops each NUL and puts U+FFFD in place of each lone surrogate. Clean text is returned as it is. */
    public static String of(String text) {
        int position = firstFault(text);
        if (position == text.length()) {
            return text;
        }
        StringBuilder clean = new StringBuilder(text.length()).append(text, 0, position);
        while (position < text.length()) {
            int codePoint = text.codePointAt(position);
            position += Character.charCount(codePoint);
            if (isLoneSurrogate(codePoint)) {
                clean.append(REPLACEMENT);
            } else if (codePoint != 0) {
                clean.appendCodePoint(codePoint);
            }
        }
        return clean.toString();
    }

    private static int firstFault(String text) {
        int position = 0;
        while (position < text.length()) {
            int codePoint = text.codePointAt(position);
            if (codePoint == 0 || isLoneSurrogate(codePoint)) {
                break;
            }
            position += Character.charCount(codePoint);
        }
        return position;
    }

    private static boolean isLoneSurrogate(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }
}
