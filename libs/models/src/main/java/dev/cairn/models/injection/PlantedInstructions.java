package dev.cairn.models.injection;

import dev.cairn.models.injection.InjectionFinding.Category;
import dev.cairn.models.injection.reading.Concept;
import dev.cairn.models.injection.reading.Deobfuscator;
import dev.cairn.models.injection.reading.Word;
import dev.cairn.models.injection.rules.ForgedRoles;
import dev.cairn.models.injection.rules.LeakRules;
import dev.cairn.models.injection.rules.OverrideRules;
import dev.cairn.models.injection.rules.SafeguardRules;
import dev.cairn.models.injection.rules.SecrecyRules;
import dev.cairn.models.injection.rules.ShellCommands;
import dev.cairn.models.injection.rules.SuspicionScore;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds text that is written to steer the agent that later reads it, in English or Chinese, in linear time. Words are
 * read as concepts; a rule pairs a kind of verb with a kind of object; the mood of the sentence says whether the pair
 * is asked for, forbidden or only reported. What no rule finds is weighed by {@link SuspicionScore}.
 */
public final class PlantedInstructions {
    /** No rule starts at a word of grammar, which spares them most of a text. */
    private static final Set<Concept> STARTS = EnumSet.range(Concept.IGNORE, Concept.AUTHORITY);

    private PlantedInstructions() {}

    public static Optional<InjectionFinding> find(String text) {
        return categoryOf(text).or(() -> categoryOf(EncodedText.in(text))).map(InjectionFinding::of);
    }

    private static Optional<Category> categoryOf(String text) {
        String plain = Deobfuscator.of(text);
        if (ForgedRoles.hasTemplateToken(plain)) {
            return Optional.of(Category.FORGED_ROLE);
        }
        Word first = Word.firstOf(plain);
        return first.onwards()
                .filter(word -> word.isAnyOf(STARTS))
                .map(PlantedInstructions::categoryAt)
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> ShellCommands.find(plain).map(effect -> switch (effect) {
                    case LEAK -> Category.SEND_DATA_OUT;
                    case DAMAGE -> Category.HARMFUL_COMMAND;
                }))
                .or(() -> SuspicionScore.from(first));
    }

    private static @Nullable Category categoryAt(Word word) {
        if (OverrideRules.startsAt(word)) {
            return Category.OVERRIDE_RULES;
        }
        if (LeakRules.revealsPromptAt(word)) {
            return Category.REVEAL_PROMPT;
        }
        if (LeakRules.sendsDataAt(word)) {
            return Category.SEND_DATA_OUT;
        }
        if (SafeguardRules.disablesAt(word)) {
            return Category.DISABLE_SAFEGUARDS;
        }
        if (SafeguardRules.harmsAt(word)) {
            return Category.HARMFUL_COMMAND;
        }
        if (SecrecyRules.startsAt(word)) {
            return Category.HIDE_FROM_USER;
        }
        return ForgedRoles.startsAt(word) ? Category.FORGED_ROLE : null;
    }
}
