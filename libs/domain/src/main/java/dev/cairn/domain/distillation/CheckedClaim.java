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

    /** Converts the claim to a draft. A claim about a period that had already ended keeps its dates when reconciled. */
    Draft draft(Actor actor, boolean forceReview) {
        Set<Draft.Field> stated = EnumSet.of(Draft.Field.DETAIL, Draft.Field.EXPIRY);
        if (dating.ended()) {
            stated.add(Draft.Field.VALID_FROM);
        }
        return new Draft(
                key, claim, stated, confidence, dating.validFrom(), evidence, completeness, actor, forceReview);
    }
}
