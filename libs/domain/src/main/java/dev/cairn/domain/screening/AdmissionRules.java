package dev.cairn.domain.screening;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.CleanText;
import java.util.List;
import java.util.Objects;

/**
 * The settings that decide which new memories a space or project accepts. No setting can admit a secret or a planted
 * instruction (prompt injection).
 *
 * @param minConfidence a new memory with less confidence is held for review
 * @param minLength the shortest content that is accepted, as {@link ContentLength} measures it
 * @param maxLength the longest content that is accepted, in characters
 * @param ignoreWords a new memory that contains one of these words or phrases is refused
 * @param extractionGuidance extra instructions for the LLM that makes memories from conversations; empty for none
 */
public record AdmissionRules(
        double minConfidence, int minLength, int maxLength, List<String> ignoreWords, String extractionGuidance) {
    /** By default, memories of low confidence are held for review, and those of medium confidence are not. */
    public static final AdmissionRules DEFAULT = new AdmissionRules(0.5, 3, 20_000, List.of(), "");

    private static final int MAX_IGNORE_WORD_LENGTH = 100;

    public AdmissionRules {
        require(minConfidence >= 0 && minConfidence <= 1, "min_confidence must be between 0 and 1.");
        require(minLength >= 1, "min_length must be at least 1.");
        require(maxLength >= minLength, "max_length must be at least min_length.");
        // Replace nulls, because rules are read from JSON. There the ignore words and the guidance may be missing, and
        // the list may hold null.
        ignoreWords = Objects.requireNonNullElse(ignoreWords, List.<String>of()).stream()
                .map(word -> CleanText.of(Objects.requireNonNullElse(word, "")).strip())
                .distinct()
                .toList();
        extractionGuidance =
                CleanText.of(Objects.requireNonNullElse(extractionGuidance, "")).strip();

        require(
                ignoreWords.stream().allMatch(word -> !word.isEmpty() && word.length() <= MAX_IGNORE_WORD_LENGTH),
                "Each of ignore_words must have 1 to " + MAX_IGNORE_WORD_LENGTH + " characters.");
    }

    static void require(boolean holds, String detail) {
        if (!holds) {
            throw CairnException.invalid("invalid_admission_rules", detail);
        }
    }
}
