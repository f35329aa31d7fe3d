package dev.cairn.domain.screening;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.text.ContentLength;
import java.util.List;

/**
 * Tests whether a text contains any of the given words or phrases as whole words. Letter case, spacing and full-width
 * forms make no difference. Chinese, Japanese and Korean words match anywhere.
 */
public final class IgnoreWordMatcher {
    private final List<String> words;

    public IgnoreWordMatcher(List<String> words) {
        this.words = words.stream()
                .map(CanonicalText::of)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    public boolean occurIn(String text) {
        if (words.isEmpty()) {
            return false;
        }
        String folded = CanonicalText.of(text);
        return words.stream().anyMatch(word -> occurs(word, folded));
    }

    private static boolean occurs(String word, String text) {
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            if (isEdge(text, at) && isEdge(text, at + word.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isEdge(String text, int position) {
        return position == 0
                || position == text.length()
                || !isWordCharacter(text.charAt(position - 1))
                || !isWordCharacter(text.charAt(position));
    }

    private static boolean isWordCharacter(char c) {
        return Character.isLetterOrDigit(c) && !ContentLength.isCjk(c);
    }
}
