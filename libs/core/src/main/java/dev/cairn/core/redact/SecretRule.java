package dev.cairn.core.redact;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for one kind of secret. For speed, the pattern is tried only where the text has one of its anchors.
 *
 * <p>Patterns must take linear time on hostile text. So a pattern may read far only if it then matches, or if it cannot
 * start again inside what it read. A group that repeats without limit must be possessive, which uses no stack.
 *
 * @param anchors the literal prefixes that a match can start with, in lower case
 * @param reader extracts the secret from a match, or returns null if the match is harmless
 */
record SecretRule(List<String> anchors, Pattern pattern, Reader reader) {
    /** Matches the start of a word, also after an escaped line break or space, as in JSON and URLs. */
    static final String WORD_START = "(?:(?<![A-Za-z0-9])|(?<=\\\\[nrt])|(?<=%[0-9A-F]{2}))";

    /** Decides whether a match is a secret, and may look at the text around it. */
    interface Reader {
        @Nullable
        SecretMatch read(String text, Matcher match);
    }

    static SecretRule of(String anchors, String pattern, Reader reader) {
        return new SecretRule(List.of(anchors.split("\\|")), Pattern.compile(pattern), reader);
    }

    /** Creates a rule that redacts the pattern's group {@code value} if {@code isSecret} accepts it. */
    static SecretRule value(String kind, String anchors, String pattern, Predicate<String> isSecret) {
        return of(
                anchors,
                pattern,
                (text, match) -> isSecret.test(match.group("value"))
                        ? new SecretMatch(match.start("value"), match.end("value"), kind)
                        : null);
    }

    /** Creates a rule that always redacts the pattern's group {@code value}. */
    static SecretRule value(String kind, String anchors, String pattern) {
        return value(kind, anchors, pattern, value -> true);
    }
}
