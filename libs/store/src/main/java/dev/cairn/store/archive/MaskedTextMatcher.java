package dev.cairn.store.archive;

import dev.cairn.core.text.RemovedRanges;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares two texts when parts of one may have been erased or redacted. */
final class MaskedTextMatcher {
    private static final Pattern MASK =
            Pattern.compile(Pattern.quote(RemovedRanges.PLACEHOLDER) + "|\\[REDACTED:[a-z_]+]");

    /** Only the start of each unmasked part is searched for, which keeps the time linear. */
    private static final int SEARCHED_CHARS = 64;

    private MaskedTextMatcher() {}

    /**
     * Whether {@code masked} could have come from {@code text}. An erased part matches any text, and a redacted part
     * matches a single word.
     */
    static boolean fits(String masked, String text) {
        Matcher mask = MASK.matcher(masked);
        if (!mask.find()) {
            return masked.equals(text);
        }
        int at = mask.start();
        if (!text.regionMatches(0, masked, 0, at)) {
            return false;
        }
        for (boolean more = true; more; ) {
            boolean anyWords = mask.group().equals(RemovedRanges.PLACEHOLDER);
            int from = mask.end();
            more = mask.find();
            String kept = masked.substring(from, more ? mask.start() : masked.length());
            int next = more
                    ? text.indexOf(kept.substring(0, Math.min(kept.length(), SEARCHED_CHARS)), at)
                    : text.length() - kept.length();
            if (next < at
                    || !text.startsWith(kept, next)
                    || (!anyWords && text.substring(at, next).chars().anyMatch(Character::isWhitespace))) {
                return false;
            }
            at = next + kept.length();
        }
        return true;
    }
}
