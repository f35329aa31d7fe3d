package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Draft;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A proposed memory after it has been redacted, repaired, dated and linked to its evidence.
 *
 * @param position its position in the model's reply, counted from 1
 * @param key the id that the model proposed, as a slug
 * @param everywhere whether it is a preference, constraint or profile fact of the user that applies to every project
 * @param objection why it should be dropped or sent to review, or null if the checks found no problem
 */
record CheckedClaim(
        int position,
        @Nullable String key,
        Claim claim,
        double confidence,
        ClaimDates dating,
        List<Span> evidence,
        Completeness completeness,
        boolean everywhere,
        @Nullable ClaimProblem objection) {

    /**
     * Converts the claim to a {@link Draft}, a memory that is ready to be written. If the claim's period was over when
     * it was said, its start date is marked as explicit, so that {@link DecisionApplier} does not move it.
     */
    Draft draft(Actor actor, boolean forceReview) {
        Set<Draft.Field> stated = EnumSet.of(Draft.Field.DETAIL, Draft.Field.EXPIRY);
        if (dating.ended()) {
            stated.add(Draft.Field.VALID_FROM);
        }
        return new Draft(
                key, claim, stated, confidence, dating.validFrom(), evidence, completeness, actor, forceReview);
    }
}
