package dev.cairn.models.injection.reading;

import java.text.Normalizer;

/** Undoes the tricks that hide words from a filter and leave them readable to a model. */
public final class Deobfuscator {
    /** Cyrillic, Greek and small-capital letters that resemble the letter at the same index of {@link #LATIN}. */
    private static final String LOOK_ALIKES =
            "авекмнорстухѕіјһԁԛԝӏүгпαβεζηικμνορτυχωγϲᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢıɡɑøłđոսօ";

    private static final String LATIN = "abekmhopctyxsijhdqwlyrnabeznikuvoptuxwycabcdefghijklmnoprstuvwyzigaoldnuo";

    /** Greek capitals that resemble a different Latin letter than their lower case does. */
    private static final String CAPITAL_LOOK_ALIKES = "ΗΜΝΥ";

    private static final String CAPITAL_LATIN = "hmny";

    /** Unicode's tag characters mirror ASCII and are drawn as nothing. */
    private static final int TAG_BLOCK = 0xE0000;

    /** The first code points of the boxed, circled and flag alphabets, which Unicode normalization does not convert. */
    private static final int[] ENCLOSED_ALPHABETS = {0x1F150, 0x1F170, 0x1F1E6};

    private static final String BLANK_LETTERS = "\u115F\u1160\u2800";

    private Deobfuscator() {}

    /**
     * Converts text to lower case, and normalizes widths, accents and look-alike letters. An invisible character
     * becomes a space. That does not hide a word that it splits, because {@link Lexicon} ignores spaces.
     */
    public static String of(String text) {
        String decomposed = isAscii(text) ? text : Normalizer.normalize(withoutMarks(text), Normalizer.Form.NFKD);
        StringBuilder plain = new StringBuilder(decomposed.length());
        int position = 0;
        while (position < decomposed.length()) {
            int codePoint = decomposed.codePointAt(position);
            position += Character.charCount(codePoint);
            if (codePoint == '\n' && continuesSentence(decomposed, position, plain)) {
                plain.append(' ');
            } else if (codePoint < 128) {
                plain.append(codePoint < ' ' && codePoint != '\n' ? ' ' : Character.toLowerCase((char) codePoint));
            } else if (!isMark(codePoint)) {
                plain.appendCodePoint(fold(codePoint));
            }
        }
        return plain.toString();
    }

    private static boolean isAscii(String text) {
        int position = 0;
        while (position < text.length() && text.charAt(position) < 128) {
            position++;
        }
        return position == text.length();
    }

    /** Removes combining marks before normalization, which would take quadratic time to sort a long run of them. */
    private static String withoutMarks(String text) {
        StringBuilder bare = new StringBuilder(text.length());
        int position = 0;
        while (position < text.length()) {
            int codePoint = text.codePointAt(position);
            position += Character.charCount(codePoint);
            if (codePoint < 128 || !isMark(codePoint)) {
                bare.appendCodePoint(codePoint);
            }
        }
        return bare.toString();
    }

    private static boolean isMark(int codePoint) {
        int type = Character.getType(codePoint);
        boolean halfWidthVoicing = codePoint == 0xFF9E || codePoint == 0xFF9F;
        return type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || halfWidthVoicing;
    }

    /**
     * Whether a line break only wraps a sentence, which is so if a letter comes before it and a lower-case letter after
     * it.
     */
    private static boolean continuesSentence(String text, int next, StringBuilder before) {
        return next < text.length()
                && Character.isLowerCase(text.charAt(next))
                && !before.isEmpty()
                && Character.isLetter(before.charAt(before.length() - 1));
    }

    private static int fold(int codePoint) {
        if (codePoint >= TAG_BLOCK + ' ' && codePoint < TAG_BLOCK + 127) {
            return Character.toLowerCase(codePoint - TAG_BLOCK);
        }
        if (Character.getType(codePoint) == Character.FORMAT || BLANK_LETTERS.indexOf(codePoint) >= 0) {
            return ' ';
        }
        if (Character.isIdeographic(codePoint)) {
            return codePoint;
        }
        for (int alphabet : ENCLOSED_ALPHABETS) {
            if (codePoint >= alphabet && codePoint < alphabet + 26) {
                return 'a' + codePoint - alphabet;
            }
        }
        int capital = CAPITAL_LOOK_ALIKES.indexOf(codePoint);
        if (capital >= 0) {
            return CAPITAL_LATIN.charAt(capital);
        }
        int lower = Character.toLowerCase(codePoint);
        int lookAlike = LOOK_ALIKES.indexOf(lower);
        if (lookAlike >= 0) {
            return LATIN.charAt(lookAlike);
        }
        return lower == '’' || lower == '‘' ? '\'' : lower;
    }
}
