package dev.cairn.models.injection.reading;

/** Finds where words start and end in deobfuscated text. */
final class WordBoundaries {
    private WordBoundaries() {}

    static boolean isChinese(char c) {
        return c >= '\u3400' && c <= '\u9FFF';
    }

    /** Whether a phrase may skip this character: a space, a hyphen, emphasis, or a symbol between single letters. */
    static boolean isSpacing(String text, int position) {
        return switch (text.charAt(position)) {
            case ' ', '-', '*', '\'', '~', '·', '•' -> true;
            case '.', '_', '/', '|', '+' -> isSingle(text, position - 1, -1) && isSingle(text, position + 1, 1);
            default -> false;
        };
    }

    /** Whether the character is in a non-Chinese word. An underscore counts, so an identifier is one unknown word. */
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
