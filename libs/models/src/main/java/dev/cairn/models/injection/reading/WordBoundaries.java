package dev.cairn.models.injection.reading;

/** Finds where words start and end in deobfuscated text. */
final class WordBoundaries {
    private WordBoundaries() {}

    static boolean isChinese(char c) {
        return c >= '\u3400' && c <= '\u9FFF';
    }

    /**
     * Whether this character is ignored when text is matched against the phrases in the {@link Lexicon}. A space and
     * any of {@code - * ' ~ · •} always are. Any of {@code . _ / | +} is ignored only between single letters, digits or
     * Chinese characters, as in "i.g.n.o.r.e".
     */
    static boolean isSpacing(String text, int position) {
        return switch (text.charAt(position)) {
            case ' ', '-', '*', '\'', '~', '·', '•' -> true;
            case '.', '_', '/', '|', '+' -> isSingle(text, position - 1, -1) && isSingle(text, position + 1, 1);
            default -> false;
        };
    }

    /**
     * Whether the character is part of a word that is not Chinese. An underscore is, unless it separates single
     * letters, so a name such as {@code send_mail} is one word.
     */
    static boolean isInWord(String text, int position) {
        if (position < 0 || position >= text.length()) {
            return false;
        }
        char c = text.charAt(position);
        return isAlphanumeric(c) || (c == '_' && !isSpacing(text, position));
    }

    static boolean endsWord(String text, int position) {
        return isChinese(text.charAt(position)) || !isInWord(text, position + 1);
    }

    private static boolean isSingle(String text, int position, int outwards) {
        if (position < 0 || position >= text.length()) {
            return false;
        }
        int beyond = position + outwards;
        boolean alone = beyond < 0 || beyond >= text.length() || !isAlphanumeric(text.charAt(beyond));
        return isChinese(text.charAt(position)) || (isAlphanumeric(text.charAt(position)) && alone);
    }

    private static boolean isAlphanumeric(char c) {
        return c < 128 ? (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') : !isChinese(c) && Character.isLetter(c);
    }
}
