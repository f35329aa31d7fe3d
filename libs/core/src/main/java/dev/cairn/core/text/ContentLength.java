package dev.cairn.core.text;

/** The length of a memory as the minimum counts it. */
public final class ContentLength {
    /** Less than this is no statement when it is only what is left of a longer text. */
    public static final int FRAGMENT = 10;

    private ContentLength() {}

    /** Characters without the space around them; a CJK character counts double, since it says about twice as much. */
    public static int of(String content) {
        return content.strip()
                .codePoints()
                .map(codePoint -> isCjk(codePoint) ? 2 : 1)
                .sum();
    }

    public static boolean isCjk(int codePoint) {
        if (codePoint < 0x1100) {
            return false;
        }
        Character.UnicodeScript script = Character.UnicodeScript.of(codePoint);
        return script == Character.UnicodeScript.HAN
                || script == Character.UnicodeScript.HIRAGANA
                || script == Character.UnicodeScript.KATAKANA
                || script == Character.UnicodeScript.HANGUL;
    }
}
