package dev.cairn.domain.screening;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link AdmissionRules} that a space or a project sets for itself. A null field is inherited: a project takes it
 * from its space, and a space from the defaults.
 */
public record AdmissionRuleOverrides(
        @Nullable Double minConfidence,
        @Nullable Integer minLength,
        @Nullable Integer maxLength,
        @Nullable List<String> ignoreWords,
        @Nullable String extractionGuidance) {
    public static final AdmissionRuleOverrides NONE = new AdmissionRuleOverrides(null, null, null, null, null);

    /** The list is limited, because every new memory is searched for each of its words. */
    private static final int MAX_IGNORE_WORDS = 200;

    /** The guidance is limited, because it adds tokens to every call to the LLM that extracts memories. */
    private static final int MAX_GUIDANCE_LENGTH = 4_000;

    public AdmissionRules over(AdmissionRules above) {
        int longest = Objects.requireNonNullElse(maxLength, above.maxLength());
        AdmissionRules rules = new AdmissionRules(
                Objects.requireNonNullElse(minConfidence, above.minConfidence()),
                Objects.requireNonNullElse(minLength, above.minLength()),
                // If either length limit is inherited, raise the maximum to at least the minimum, so that the two
                // cannot conflict.
                minLength == null
                        ? Math.max(longest, above.minLength())
                        : maxLength == null ? Math.max(longest, minLength) : longest,
                Objects.requireNonNullElse(ignoreWords, above.ignoreWords()),
                Objects.requireNonNullElse(extractionGuidance, above.extractionGuidance()));
        AdmissionRules.require(
                rules.ignoreWords().size() <= MAX_IGNORE_WORDS,
                "ignore_words may hold at most " + MAX_IGNORE_WORDS + " words.");
        AdmissionRules.require(
                rules.extractionGuidance().length() <= MAX_GUIDANCE_LENGTH,
                "extraction_guidance may have at most " + MAX_GUIDANCE_LENGTH + " characters.");
        return rules;
    }

    /**
     * Returns the effective rules of a project that has these overrides. A project can tighten the rules that its space
     * has set, but cannot loosen them.
     */
    public AdmissionRules within(AdmissionRuleOverrides space, AdmissionRules defaults) {
        AdmissionRules above = space.over(defaults);
        AdmissionRules own = over(above);
        int floor = space.minLength == null ? 1 : above.minLength();
        int ceiling = space.maxLength == null ? Integer.MAX_VALUE : above.maxLength();
        return new AdmissionRules(
                Math.max(own.minConfidence(), Objects.requireNonNullElse(space.minConfidence, 0.0)),
                Math.min(ceiling, Math.max(floor, own.minLength())),
                Math.min(ceiling, Math.max(floor, own.maxLength())),
                Stream.concat(above.ignoreWords().stream(), own.ignoreWords().stream())
                        .toList(),
                Stream.of(above.extractionGuidance(), own.extractionGuidance())
                        .distinct()
                        .collect(Collectors.joining("\n")));
    }
}
