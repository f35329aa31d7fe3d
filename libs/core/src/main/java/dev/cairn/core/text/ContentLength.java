package dev.cairn.core.text;

/** Measures the length of a text so that minimum lengths, such as that of a memory, are fair to all scripts. */
public final class ContentLength {
    /** A part of a text, such as a heading, says too little to be a memory if it is shorter than this. */
    public static final int FRAGMENT = 10;

    private ContentLength() {}

    /**
     * Counts characters, ignoring outer white space. A CJK character counts double, since it says about twice as much.
     */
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
