package dev.cairn.search.surface;

import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Scores how relevant a memory is to an action, by adding similarity of meaning and shared words. Meaning alone
 * confuses neighbouring subjects, and words alone confuse the senses of a word. The figures were chosen on the tuning
 * cases of {@code cairn eval governance}.
 */
public final class ActionRelevance {
    /** A memory that scores at least this is shown as a reminder. */
    public static final double STRONG = 0.47;

    /**
     * The bonus on the cosine for each shared keyword. One shared keyword is often a coincidence, and a fourth adds
     * little.
     */
    private static final double KEYWORD = 0.05;

    private static final int MOST_KEYWORDS = 3;

    /** The bonus for an action that names exactly what the memory rules out. */
    private static final double VIOLATION = 0.05;

    /** Replaces the cosine when the model has no known scale. It is set so that three bonuses are needed to pass. */
    private static final double UNKNOWN_COSINE = 0.34;

    /** Matches a memory's "because" clause, which is ignored since it is about something other than the rule. */
    private static final Pattern REASON = Pattern.compile("(?s)(?<=.)(?:\\bbecause\\b|因为|否则).*");

    private ActionRelevance() {}

    public static double of(String action, String memory, OptionalDouble cosine) {
        ChoiceKeywords stance = ChoiceKeywords.of(memory);
        if (stance.isFollowedBy(action)) {
            return 0;
        }
        Set<String> keywords = SubjectKeywords.of(REASON.matcher(memory).replaceFirst(""));
        long shared =
                SubjectKeywords.of(action).stream().filter(keywords::contains).count();
        return cosine.orElse(UNKNOWN_COSINE)
                + KEYWORD * (double) Math.min(shared, MOST_KEYWORDS)
                + (stance.isViolatedBy(action) ? VIOLATION : 0);
    }
}
