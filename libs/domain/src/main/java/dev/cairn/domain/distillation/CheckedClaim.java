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
 * A proposal after the checks: redacted, repaired, dated and tied to its evidence.
 *
 * @param position its place in the reply, from 1
 * @param key the proposed id as a slug
 * @param everywhere whether it is the user's own way in every project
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

    /** The claim as a draft. A claim about a period that was already over keeps its dates during reconciling. */
    Draft draft(Actor actor, boolean forceReview) {
        Set<Draft.Field> stated = EnumSet.of(Draft.Field.DETAIL, Draft.Field.EXPIRY);
        if (dating.ended()) {
            stated.add(Draft.Field.VALID_FROM);
        }
        return new Draft(
                key, claim, stated, confidence, dating.validFrom(), evidence, completeness, actor, forceReview);
    }
}
