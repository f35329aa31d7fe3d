package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.ScopeRef;

/**
 * A CDI event, fired inside the transaction when a new memory is flagged for review as a near miss. That means it
 * resembles an existing memory but differs in a number, name or negation, so the two may contradict each other.
 */
public record NearMissFlagged(ScopeRef scopeRef, Review review, Actor actor) {}
