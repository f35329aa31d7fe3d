package dev.cairn.search.rank;

import java.util.regex.Pattern;

/**
 * What a passage's wording shows. It is noted when the passage is indexed, so that ranking need not read any text.
 * The index holds each as a bit.
 */
public enum PassageTrait {
    ENDS_IN_QUESTION(1, "[?？]\\z"),
    HOLDS_QUESTION(2, "\\?(?:\\s|\\z)|？"),
    /** The speaker tells of themselves. */
    FIRST_PERSON(4, "\\b(?:i|my|me|we|our)\\b|我"),
    /** It places something in time. */
    DATED(
            8,
            "\\b(?:yesterday|today|tomorrow|tonight|ago|last|next|recently|since|years?|months?|weeks?|weekend"
                    + "|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|(?-i:May)|june|july|august"
                    + "|september|october|november|december|\\d{4}-\\d\\d-\\d\\d)\\b"
                    + "|[昨今明前][天年晚]|去年|最近|[上下本这]个?[周月]|(?:周|星期)[一二三四五六日末]|[\\d一二三四五六七八九十] ?[年月]");

    private final int bit;
    private final Pattern pattern;

    PassageTrait(int bit, String regex) {
        this.bit = bit;
        this.pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    public static int bitsOf(String passage) {
        int bits = 0;
        for (PassageTrait trait : values()) {
            bits |= trait.pattern.matcher(passage).find() ? trait.bit : 0;
        }
        return bits;
    }

    boolean isIn(int bits) {
        return (bits & bit) != 0;
    }
}
