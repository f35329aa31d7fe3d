package dev.cairn.search.rank;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Tier;
import java.time.Duration;
import java.util.Set;

/**
 * Adjusts a memory's score for its confidence, importance and age. These factors are small, and only order near ties.
 */
final class MemorySignals {
    /**
     * The factor on every memory's score. It makes up for the bonuses that only passages get, from the turns around
     * them and from their session.
     */
    private static final double CLAIM = 2;

    private static final double MEDIUM_CONFIDENCE = 0.6;
    private static final double PER_CONFIDENCE = 0.25;
    private static final int MEDIUM_IMPORTANCE = 5;
    private static final double PER_IMPORTANCE = 0.02;

    /**
     * A memory loses at most this share of its score with age, since an old fact is still the answer when nothing newer
     * matches.
     */
    private static final double MOST_LOST_TO_AGE = 0.15;

    private static final Duration HALF_LIFE = Duration.ofDays(180);

    /** These kinds lose nothing with age, because they apply until they are changed. */
    private static final Set<Kind> AGELESS = Set.of(Kind.PREFERENCE, Kind.CONSTRAINT, Kind.PROFILE);

    private MemorySignals() {}

    static void apply(Score score, MemoryCandidate memory, QueryPlan plan) {
        score.times(Signal.CLAIM, CLAIM)
                .add(Signal.PERIOD, plan.namesStartOf(memory) ? PassageSignals.PERIOD : 0)
                .times(Signal.CONFIDENCE, 1 + PER_CONFIDENCE * (memory.confidence() - MEDIUM_CONFIDENCE))
                .times(Signal.IMPORTANCE, 1 + PER_IMPORTANCE * (memory.importance() - MEDIUM_IMPORTANCE))
                .times(Signal.AGE, freshness(memory, plan));
    }

    private static double freshness(MemoryCandidate memory, QueryPlan plan) {
        if (memory.tier() == Tier.PINNED
                || AGELESS.contains(memory.kind())
                || !plan.times().isEmpty()) {
            return 1;
        }
        double days = (double) Math.max(
                0, Duration.between(memory.verifiedAt(), plan.now().toInstant()).toDays());
        return 1 - MOST_LOST_TO_AGE * (1 - Math.pow(0.5, days / HALF_LIFE.toDays()));
    }
}
