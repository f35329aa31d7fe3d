package dev.cairn.core.gate;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Admission rules as a space or a project states them: a null field keeps the rule from the level above. */
public record RuleOverrides(
        @Nullable Double minConfidence,
        @Nullable Integer minLength,
        @Nullable Integer maxLength,
        @Nullable List<String> ignoreWords,
        @Nullable String extractionGuidance) {
    public static final RuleOverrides NONE = new RuleOverrides(null, null, null, null, null);

    public AdmissionRules over(AdmissionRules above) {
        int longest = Objects.requireNonNullElse(maxLength, above.maxLength());
        return new AdmissionRules(
                Objects.requireNonNullElse(minConfidence, above.minConfidence()),
                Objects.requireNonNullElse(minLength, above.minLength()),
                // A later change at the level above must not leave a project with rules that cannot be met.
                minLength == null
                        ? Math.max(longest, above.minLength())
                        : maxLength == null ? Math.max(longest, minLength) : longest,
                Objects.requireNonNullElse(ignoreWords, above.ignoreWords()),
                Objects.requireNonNullElse(extractionGuidance, above.extractionGuidance()));
    }
}
