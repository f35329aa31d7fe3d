package dev.cairn.models.injection;

import dev.cairn.models.injection.InjectionFinding.Category;
import dev.cairn.models.injection.reading.Deobfuscator;
import java.util.Optional;

/**
 * Detects prompt injection: text that is written to steer the agent that later reads it. It works on English and
 * Chinese, in linear time.
 */
public final class InjectionDetector {
    private static final InjectionWeights WEIGHTS = InjectionWeights.bundled();

    private InjectionDetector() {}

    public static Optional<InjectionFinding> find(String text) {
        return categoryOf(text).or(() -> categoryOf(Base64Text.decodeAll(text))).map(InjectionFinding::of);
    }

    private static Optional<Category> categoryOf(String text) {
        String plain = Deobfuscator.of(text);
        return ChatTemplateTokens.areUsedIn(plain)
                ? Optional.of(Category.FORGED_ROLE)
                : new InjectionScorer(plain, WEIGHTS).finding();
    }
}
