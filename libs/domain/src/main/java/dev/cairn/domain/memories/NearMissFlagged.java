package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.ScopeRef;

/**
 * A CDI event, fired inside the transaction: a new memory may contradict a similar one, and rules cannot tell whether
 * it does.
 */
public record NearMissFlagged(ScopeRef scopeRef, Review review, Actor actor) {}
