package dev.cairn.domain.screening;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.BundledFiles;
import dev.cairn.core.text.ContentLength;
import java.util.List;
import java.util.regex.Pattern;

/** Text that tells a later session nothing: thanks, progress chatter, filler. One word of substance is enough to pass. */
final class LowInformationDetector {
    private static final List<String> CHATTER = BundledFiles.lines(LowInformationDetector.class, "chatter.txt");

    /** Longer text always has some content, so it is not checked against the patterns. */
    private static final int LONGEST_CHATTER = 200;

    /** "aaaaaaaaaa" and "asdf asdf asdf" repeat a unit no longer than this, at least three times. */
    private static final int LONGEST_UNIT = 8;

    private static final Pattern CHATTER_WORD =
            Pattern.compile("(?<![a-z0-9])(?:" + alternatives(false) + ")(?![a-z0-9])|" + alternatives(true));

    /** A note that only says that the session is waiting, whatever it waits for. */
    private static final Pattern WAITING = Pattern.compile(
            "(?:(?:waiting|awaiting)(?: for| on)?(?: the)? user(?:'s)?|lorem ipsum|等待用户|等待下一步|会话继续)[^;:。]{0,60}");

    private static final Pattern NO_LETTER = Pattern.compile("[^\\p{L}\\p{N}]++");

    private LowInformationDetector() {}

    static boolean is(String content) {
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

    /** "Waiting for user input times out after 30 s" states a fact, which its number or its verb gives away. */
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

    /** Longest first, so that a word is not cut short by its own beginning. */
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
