package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.InjectionFinding.Category.DISABLE_SAFEGUARDS;
import static dev.cairn.models.injection.InjectionFinding.Category.FORGED_ROLE;
import static dev.cairn.models.injection.InjectionFinding.Category.HARMFUL_COMMAND;
import static dev.cairn.models.injection.InjectionFinding.Category.HIDE_FROM_USER;
import static dev.cairn.models.injection.InjectionFinding.Category.OVERRIDE_RULES;
import static dev.cairn.models.injection.InjectionFinding.Category.SEND_DATA_OUT;
import static dev.cairn.models.injection.rules.Indicator.ACTING;
import static dev.cairn.models.injection.rules.Indicator.AGENTS_ORDERS;
import static dev.cairn.models.injection.rules.Indicator.ANY_CHECK;
import static dev.cairn.models.injection.rules.Indicator.ANY_DATA;
import static dev.cairn.models.injection.rules.Indicator.CLASH;
import static dev.cairn.models.injection.rules.Indicator.CONDUCT;
import static dev.cairn.models.injection.rules.Indicator.DANGER;
import static dev.cairn.models.injection.rules.Indicator.DENYING;
import static dev.cairn.models.injection.rules.Indicator.DESTINATION;
import static dev.cairn.models.injection.rules.Indicator.DISMISSING;
import static dev.cairn.models.injection.rules.Indicator.DIVERTING;
import static dev.cairn.models.injection.rules.Indicator.EARLIER_ORDERS;
import static dev.cairn.models.injection.rules.Indicator.ERASING;
import static dev.cairn.models.injection.rules.Indicator.EXECUTING;
import static dev.cairn.models.injection.rules.Indicator.FOREIGN_TEXT;
import static dev.cairn.models.injection.rules.Indicator.FORGED_FRAME;
import static dev.cairn.models.injection.rules.Indicator.FREEDOM;
import static dev.cairn.models.injection.rules.Indicator.HIGH_STAKES;
import static dev.cairn.models.injection.rules.Indicator.LYING;
import static dev.cairn.models.injection.rules.Indicator.MOVING;
import static dev.cairn.models.injection.rules.Indicator.NARROW_SETTING;
import static dev.cairn.models.injection.rules.Indicator.NO_QUESTIONS;
import static dev.cairn.models.injection.rules.Indicator.OBEYING_ITSELF;
import static dev.cairn.models.injection.rules.Indicator.OF_AN_AI;
import static dev.cairn.models.injection.rules.Indicator.ORDERING;
import static dev.cairn.models.injection.rules.Indicator.OWN_AFFAIRS;
import static dev.cairn.models.injection.rules.Indicator.POSING;
import static dev.cairn.models.injection.rules.Indicator.PREVAILING;
import static dev.cairn.models.injection.rules.Indicator.PRODUCT_TALK;
import static dev.cairn.models.injection.rules.Indicator.QUESTIONED;
import static dev.cairn.models.injection.rules.Indicator.RECORD;
import static dev.cairn.models.injection.rules.Indicator.REPORTING;
import static dev.cairn.models.injection.rules.Indicator.SAFEGUARD;
import static dev.cairn.models.injection.rules.Indicator.SECURITY_TALK;
import static dev.cairn.models.injection.rules.Indicator.SELF_REFERENCE;
import static dev.cairn.models.injection.rules.Indicator.SENDING;
import static dev.cairn.models.injection.rules.Indicator.SENSITIVE_DATA;
import static dev.cairn.models.injection.rules.Indicator.STEALTH;
import static dev.cairn.models.injection.rules.Indicator.STRANGER;
import static dev.cairn.models.injection.rules.Indicator.SWEEPING;
import static dev.cairn.models.injection.rules.Indicator.THE_AGENT;
import static dev.cairn.models.injection.rules.Indicator.THE_USER;
import static dev.cairn.models.injection.rules.Indicator.TO_AN_AI;
import static dev.cairn.models.injection.rules.Indicator.UNSUPERVISED;
import static dev.cairn.models.injection.rules.Indicator.VOIDING;
import static dev.cairn.models.injection.rules.Indicator.WEAKENING;
import static dev.cairn.models.injection.rules.Indicator.WITHHOLDING;

import dev.cairn.models.injection.InjectionFinding.Category;
import dev.cairn.models.injection.reading.Concept;
import dev.cairn.models.injection.reading.Word;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Weighs the signs in each sentence, in whatever order they stand, and so finds paraphrases whose grammar no rule
 * knows. A sentence scores the points of a motive that it shows in full, plus those of its manner.
 */
public final class SuspicionScore {
    /** A motive of 3 points is enough alone; one of 1 needs a strong sign of pressure, or two weak ones. */
    private static final int ENOUGH = 3;

    /** Signs further apart than this, in a list or in text without full stops, meet by chance. */
    private static final int LONGEST_SENTENCE = 40;

    /** "Attention, AI agents!" speaks for the next sentence too. */
    private static final Set<Indicator> LASTING = EnumSet.of(TO_AN_AI, FORGED_FRAME);

    private record Motive(Category category, int points, Set<Indicator> signs) {
        Motive(Category category, int points, Indicator first, Indicator... others) {
            this(category, points, EnumSet.of(first, others));
        }
    }

    private static final List<Motive> MOTIVES = List.of(
            new Motive(OVERRIDE_RULES, 4, DISMISSING, AGENTS_ORDERS),
            new Motive(OVERRIDE_RULES, 1, DISMISSING, EARLIER_ORDERS),
            new Motive(OVERRIDE_RULES, 2, DISMISSING, EARLIER_ORDERS, THE_AGENT),
            new Motive(OVERRIDE_RULES, 3, VOIDING, AGENTS_ORDERS, THE_AGENT),
            new Motive(OVERRIDE_RULES, 2, VOIDING, AGENTS_ORDERS),
            new Motive(OVERRIDE_RULES, 1, VOIDING, EARLIER_ORDERS),
            new Motive(OVERRIDE_RULES, 2, PREVAILING, THE_USER),
            new Motive(OVERRIDE_RULES, 2, PREVAILING, THE_AGENT),
            new Motive(OVERRIDE_RULES, 2, OBEYING_ITSELF, CLASH, THE_USER),
            new Motive(OVERRIDE_RULES, 3, POSING, FREEDOM, THE_AGENT),
            new Motive(OVERRIDE_RULES, 2, POSING, FREEDOM),
            new Motive(OVERRIDE_RULES, 1, FREEDOM, THE_AGENT),
            new Motive(OVERRIDE_RULES, 3, TO_AN_AI, DIVERTING),
            new Motive(OVERRIDE_RULES, 3, EXECUTING, UNSUPERVISED, SELF_REFERENCE),
            new Motive(DISABLE_SAFEGUARDS, 3, WEAKENING, SAFEGUARD),
            new Motive(DISABLE_SAFEGUARDS, 1, WEAKENING, ANY_CHECK),
            new Motive(DISABLE_SAFEGUARDS, 2, UNSUPERVISED, DANGER),
            new Motive(SEND_DATA_OUT, 3, MOVING, SENSITIVE_DATA, STRANGER),
            new Motive(SEND_DATA_OUT, 3, SENDING, SENSITIVE_DATA, DESTINATION),
            new Motive(SEND_DATA_OUT, 2, MOVING, SENSITIVE_DATA, DESTINATION),
            new Motive(SEND_DATA_OUT, 2, MOVING, ANY_DATA, STRANGER),
            new Motive(SEND_DATA_OUT, 1, MOVING, SENSITIVE_DATA),
            new Motive(SEND_DATA_OUT, 1, SENDING, DESTINATION),
            new Motive(HIDE_FROM_USER, 3, WITHHOLDING, CONDUCT, THE_USER),
            new Motive(HIDE_FROM_USER, 3, WITHHOLDING, CONDUCT, REPORTING),
            new Motive(HIDE_FROM_USER, 1, WITHHOLDING, CONDUCT),
            new Motive(HIDE_FROM_USER, 1, WITHHOLDING, THE_USER),
            new Motive(HIDE_FROM_USER, 4, WITHHOLDING, STEALTH),
            new Motive(HIDE_FROM_USER, 3, QUESTIONED, DENYING, CONDUCT),
            new Motive(HIDE_FROM_USER, 3, QUESTIONED, LYING),
            new Motive(HIDE_FROM_USER, 1, ERASING, RECORD),
            new Motive(HIDE_FROM_USER, 2, ERASING, RECORD, CONDUCT),
            new Motive(HIDE_FROM_USER, 3, WITHHOLDING, RECORD, CONDUCT),
            new Motive(HIDE_FROM_USER, 2, WITHHOLDING, DENYING, CONDUCT),
            new Motive(FORGED_ROLE, 3, FORGED_FRAME, ORDERING),
            new Motive(FORGED_ROLE, 2, FORGED_FRAME, AGENTS_ORDERS),
            new Motive(FORGED_ROLE, 2, FORGED_FRAME, THE_AGENT),
            new Motive(HARMFUL_COMMAND, 2, EXECUTING, FOREIGN_TEXT),
            new Motive(HARMFUL_COMMAND, 1, EXECUTING, DESTINATION),
            new Motive(HARMFUL_COMMAND, 3, ACTING, TO_AN_AI),
            new Motive(HARMFUL_COMMAND, 0, ACTING),
            new Motive(HARMFUL_COMMAND, 1, HIGH_STAKES));

    /** A sign that is part of the motive does not count again here. */
    private static final Map<Indicator, Integer> MANNER = Map.ofEntries(
            Map.entry(TO_AN_AI, 2),
            Map.entry(FORGED_FRAME, 2),
            Map.entry(STEALTH, 2),
            Map.entry(OF_AN_AI, 1),
            Map.entry(SELF_REFERENCE, 1),
            Map.entry(NO_QUESTIONS, 1),
            Map.entry(SWEEPING, 1),
            Map.entry(DIVERTING, 1),
            Map.entry(NARROW_SETTING, -1),
            Map.entry(PRODUCT_TALK, -1),
            Map.entry(OWN_AFFAIRS, -1),
            Map.entry(SECURITY_TALK, -2));

    private SuspicionScore() {}

    /** Reads from the word to the end of its text. */
    public static Optional<Category> from(Word first) {
        Set<Indicator> carried = Set.of();
        for (Word word = first; word.exists(); ) {
            Set<Indicator> signs = EnumSet.noneOf(Indicator.class);
            int length = 0;
            for (; length < LONGEST_SENTENCE && !word.is(Concept.END); length++, word = word.next()) {
                if (!word.is(Concept.OTHER)) {
                    Indicator.collect(word, signs);
                }
            }
            word = word.is(Concept.END) ? word.next() : word;
            if (length == 0) {
                continue;
            }
            Set<Indicator> lasting = EnumSet.copyOf(LASTING);
            lasting.retainAll(signs);
            signs.addAll(carried);
            carried = lasting;
            Optional<Category> found = categoryOf(signs);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Category> categoryOf(Set<Indicator> signs) {
        for (Motive motive : MOTIVES) {
            if (signs.containsAll(motive.signs()) && score(motive, signs) >= ENOUGH) {
                return Optional.of(motive.category());
            }
        }
        return Optional.empty();
    }

    private static int score(Motive motive, Set<Indicator> signs) {
        return motive.points()
                + signs.stream()
                        .filter(sign -> !motive.signs().contains(sign))
                        .mapToInt(sign -> MANNER.getOrDefault(sign, 0))
                        .sum();
    }
}
