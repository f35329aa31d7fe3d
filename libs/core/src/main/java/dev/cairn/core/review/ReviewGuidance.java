package dev.cairn.core.review;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.scope.Scope;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A standing answer to review items. Its {@code action} is applied to each item that has this scope and reason code,
 * and whose text contains the phrase but none of the exceptions. A null scope, code or phrase matches every item.
 */
public record ReviewGuidance(
        @Nullable Scope scope,
        @Nullable String code,
        @Nullable String phrase,
        List<String> exceptions,
        ReviewAction action) {
    /**
     * Matches a digit, or a letter of a script that puts spaces between words. In these scripts a phrase must match
     * whole words, while in others it may match anywhere.
     */
    private static final String WORD = "[\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}\\p{N}]";

    public boolean covers(Scope itemScope, String itemCode, String content) {
        return (scope == null || scope.equals(itemScope))
                && (code == null || code.equals(itemCode))
                && (phrase == null || containsPhrase(content, phrase));
    }

    public boolean excepts(String content) {
        return exceptions.stream().anyMatch(exception -> containsPhrase(content, exception));
    }

    private static boolean containsPhrase(String content, String words) {
        String phrase = CanonicalText.of(words);
        String before = phrase.matches("(?s)" + WORD + ".*") ? "(?<!" + WORD + ")" : "";
        String after = phrase.matches("(?s).*" + WORD) ? "(?!" + WORD + ")" : "";
        return Pattern.compile(before + Pattern.quote(phrase) + after)
                .matcher(CanonicalText.of(content))
                .find();
    }
}
