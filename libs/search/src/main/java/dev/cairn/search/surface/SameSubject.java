package dev.cairn.search.surface;

import dev.cairn.core.text.Sentences;
import java.util.OptionalDouble;
import java.util.Set;

/** Whether something that a user said before is about the very subject of their message. */
public final class SameSubject {
    /** Above the bar for a memory, because a raw turn has passed no test of being worth keeping. */
    private static final double STRONG = 0.55;

    /** With this many words in common, the bar for a memory will do. */
    private static final int CONVINCING_KEYWORDS = 2;

    private static final double KEYWORD = 0.05;
    private static final int MOST_KEYWORDS = 4;

    /** Without a model of known scale, words alone must make the case. */
    private static final int KEYWORDS_ALONE = 3;

    /** "Continue" and "fix it" resemble each other, and are about nothing. */
    private static final int FEWEST_KEYWORDS = 2;

    private SameSubject() {}

    public static boolean hasSubject(String text) {
        return Keywords.of(text).size() >= FEWEST_KEYWORDS;
    }

    /** Zero for a weak match, and for a turn that only asks, or that says nothing beyond the message. */
    public static double strength(String message, String turn, OptionalDouble cosine) {
        Set<String> asked = Keywords.of(message);
        Set<String> said = Keywords.of(turn);
        long shared = said.stream().filter(asked::contains).count();
        if (shared == said.size() || said.size() < FEWEST_KEYWORDS || onlyAsks(turn)) {
            return 0;
        }
        if (cosine.isEmpty()) {
            return shared >= KEYWORDS_ALONE ? (double) shared : 0;
        }
        double strength = cosine.getAsDouble() + KEYWORD * (double) Math.min(shared, MOST_KEYWORDS);
        return strength >= (shared >= CONVINCING_KEYWORDS ? ActionRelevance.STRONG : STRONG) ? strength : 0;
    }

    private static boolean onlyAsks(String turn) {
        return Sentences.of(turn).stream()
                .map(String::strip)
                .allMatch(sentence -> sentence.endsWith("?") || sentence.endsWith("？"));
    }
}
