package dev.cairn.search.rank;

import dev.cairn.models.embedding.RelevanceFloor;
import java.util.List;
import java.util.Optional;

/**
 * Tells related from unrelated by absolute measures, which fused scores are not: the best of a hundred unrelated
 * passages is scaled to one like any other.
 */
final class Relevance {
    /** What holding all of the query's words adds to a cosine. */
    private static final double SHARED_WORDS = 0.2;

    /** Holding this much of the query's words is enough under any model. Off-topic questions stay below 0.4. */
    private static final double MOST_WORDS = 0.6;

    /** The floor is for the best of a hundred or more. A single text meets chance at this share of it. */
    private static final double SINGLE_TEXT = 0.6;

    /** A question that names someone who speaks here is hardly off topic, and was embedded without that name. */
    private static final double NAMES_SPEAKER = 0.1;

    /** A memory is shown as a fact, with no conversation around it to excuse a loose match. */
    private static final double MEMORY_SHARE_OF_BEST = 0.5;

    private final Optional<RelevanceFloor> floor;
    private final List<Match> matches;
    private final double best;

    /** With no floor, whatever a leg found counts as related. */
    Relevance(Optional<RelevanceFloor> floor, List<Match> matches) {
        this.floor = floor;
        this.matches = matches;
        this.best = matches.stream().mapToDouble(Relevance::closeness).max().orElse(0);
    }

    /** Whether anything here is about what the query asks. The more texts there are, the closer one comes by chance. */
    boolean concerns(QueryPlan plan) {
        long compared =
                matches.stream().filter(match -> match.cosine().isPresent()).count();
        double crowd = Math.min(1, Math.log((double) Math.max(1, compared)) / Math.log(Fusion.DEPTH));
        double allowance = plan.speakers().isEmpty() ? 0 : NAMES_SPEAKER;
        return matches.stream().anyMatch(Relevance::byWordsAlone)
                || clears(best + allowance, SINGLE_TEXT + (1 - SINGLE_TEXT) * crowd);
    }

    /** A rare word in common keeps a passage, since it may be outside the dense leg's best and so have no cosine. */
    boolean keepsPassage(Match match) {
        return match.bm25() > 0 || (match.cosine().isPresent() && clears(closeness(match), SINGLE_TEXT));
    }

    boolean keepsMemory(Match match) {
        return floor.isEmpty()
                || byWordsAlone(match)
                || (clears(closeness(match), SINGLE_TEXT) && closeness(match) >= MEMORY_SHARE_OF_BEST * best);
    }

    private boolean clears(double closeness, double shareOfFloor) {
        return floor.isEmpty() || closeness >= shareOfFloor * floor.get().cosine();
    }

    private static boolean byWordsAlone(Match match) {
        return match.exactIdentifier() || match.termShare() >= MOST_WORDS;
    }

    private static double closeness(Match match) {
        return match.cosine().orElse(0) + SHARED_WORDS * match.termShare();
    }
}
