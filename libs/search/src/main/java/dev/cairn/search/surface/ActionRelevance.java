package dev.cairn.search.surface;

import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Scores how relevant a memory is to an action, such as "install it with npm", to decide whether to remind the agent of
 * that memory. The score is their cosine plus a bonus for shared words. Cosines alone confuse related subjects, and
 * words alone confuse the senses of a word. The constants were tuned with {@code cairn eval governance}.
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

    /**
     * Stands in for the cosine when the embedding model gives no usable one. With this value, a memory needs three of
     * the bonuses above to reach {@link #STRONG}.
     */
    private static final double UNKNOWN_COSINE = 0.34;

    /** Matches a memory's "because" clause. Its words are ignored, since they give a reason and not the subject. */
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
