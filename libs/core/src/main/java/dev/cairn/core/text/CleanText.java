package dev.cairn.core.text;

/** Makes any string safe to store: PostgreSQL refuses NUL, and a lone surrogate has no UTF-8 form. */
public final class CleanText {
    private static final char REPLACEMENT = '\uFFFD';

    private CleanText() {}

    /** Drops each NUL and puts U+FFFD in place of each lone surrogate. Clean text is returned as it is. */
    public static String of(String text) {
        if (isClean(text)) {
            return text;
        }
        StringBuilder clean = new StringBuilder(text.length());
        text.codePoints()
                .filter(codePoint -> codePoint != 0)
                .forEach(codePoint -> clean.appendCodePoint(isLoneSurrogate(codePoint) ? REPLACEMENT : codePoint));
        return clean.toString();
    }

    private static boolean isClean(String text) {
        int position = 0;
        while (position < text.length()) {
            int codePoint = text.codePointAt(position);
            if (codePoint == 0 || isLoneSurrogate(codePoint)) {
                return false;
            }
            position += Character.charCount(codePoint);
        }
        return true;
    }

    private static boolean isLoneSurrogate(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }
}
