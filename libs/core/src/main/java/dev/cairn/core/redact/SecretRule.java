package dev.cairn.core.redact;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a secret is written. The pattern is tried only where an anchor stands, which keeps ordinary text
 * fast. To keep hostile text linear, a pattern may read far only if it then matches, or if it cannot start again
 * inside what it read; and a group may repeat without bound only possessively, which takes no stack.
 *
 * @param anchors what the pattern starts with, in lower case
 * @param reader picks the secret out of a match, or gives null if the match is harmless
 */
record SecretRule(List<String> anchors, Pattern pattern, Reader reader) {
    /** The start of a word, which an escaped line break or space may precede, as in JSON and URLs. */
    static final String WORD_START = "(?:(?<![A-Za-z0-9])|(?<=\\\\[nrt])|(?<=%[0-9A-F]{2}))";

    /** Judges a match within the whole text. */
    interface Reader {
        @Nullable
        SecretMatch read(String text, Matcher match);
    }

    static SecretRule of(String anchors, String pattern, Reader reader) {
        return new SecretRule(List.of(anchors.split("\\|")), Pattern.compile(pattern), reader);
    }

    /** A rule whose secret is the pattern's group {@code value}, if that passes the test. */
    static SecretRule value(String kind, String anchors, String pattern, Predicate<String> isSecret) {
        return judged(anchors, pattern, match -> isSecret.test(match.group("value")) ? kind : null);
    }

    private static SecretRule judged(String anchors, String pattern, Function<Matcher, @Nullable String> kindOf) {
        return of(anchors, pattern, (text, match) -> {
            String kind = kindOf.apply(match);
            return kind == null ? null : new SecretMatch(match.start("value"), match.end("value"), kind);
        });
    }
}
