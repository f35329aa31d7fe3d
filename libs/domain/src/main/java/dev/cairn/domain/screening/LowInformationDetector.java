package dev.cairn.domain.screening;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.BundledFiles;
import dev.cairn.core.text.ContentLength;
import java.util.List;
import java.util.regex.Pattern;

/** Detects text that is only thanks, progress chatter or filler. A single meaningful word is enough to pass. */
final class LowInformationDetector {
    private static final List<String> CHATTER = BundledFiles.lines(LowInformationDetector.class, "chatter.txt");

    /** The longest text that is checked for chatter. A longer text is assumed to say something. */
    private static final int LONGEST_CHATTER = 200;

    /** Filler such as "asdf asdf asdf" is detected if it repeats a unit of at most this length three times or more. */
    private static final int LONGEST_UNIT = 8;

    private static final Pattern CHATTER_WORD =
            Pattern.compile("(?<![a-z0-9])(?:" + alternatives(false) + ")(?![a-z0-9])|" + alternatives(true));

    /** Matches a note that says only that the session is waiting, such as for the user. */
    private static final Pattern WAITING = Pattern.compile(
            "(?:(?:waiting|awaiting)(?: for| on)?(?: the)? user(?:'s)?|lorem ipsum|等待用户|等待下一步|会话继续)[^;:。]{0,60}");

    private static final Pattern NO_LETTER = Pattern.compile("[^\\p{L}\\p{N}]++");

    private LowInformationDetector() {}

    static boolean matches(String content) {
        String text = CanonicalText.of(Redactor.withoutPlaceholders(content));
        String letters = NO_LETTER.matcher(text).replaceAll("");
        if (letters.codePoints().noneMatch(Character::isLetter) || isRepetition(letters)) {
            return true;
        }
        return text.length() <= LONGEST_CHATTER
                && (isOnlyWaiting(text)
                        || NO_LETTER
                                .matcher(CHATTER_WORD.matcher(text).replaceAll(""))
                                .replaceAll("")
                                .isEmpty());
    }

    /**
     * Returns whether the text only says that the session is waiting. A text with a digit or the word "is" does not
     * count, because it probably states a fact, as in "Waiting for user input times out after 30 s".
     */
    private static boolean isOnlyWaiting(String text) {
        return WAITING.matcher(text).matches() && text.chars().noneMatch(Character::isDigit) && !text.contains(" is ");
    }

    private static boolean isRepetition(String letters) {
        for (int unit = 1; unit <= LONGEST_UNIT && 3 * unit <= letters.length(); unit++) {
            if (letters.regionMatches(0, letters, unit, letters.length() - unit)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Joins the chatter words into a pattern, longest first, so that a prefix never matches in place of a longer word.
     */
    private static String alternatives(boolean chinese) {
        return String.join(
                "|",
                CHATTER.stream()
                        .flatMap(line -> Pattern.compile(" ").splitAsStream(line))
                        .filter(word -> ContentLength.isCjk(word.charAt(0)) == chinese)
                        .sorted((a, b) -> b.length() - a.length())
                        .toList());
    }
}
