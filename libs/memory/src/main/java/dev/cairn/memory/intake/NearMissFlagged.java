package dev.cairn.memory.intake;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.Shelf;

/** A CDI event, fired inside the transaction: a new memory may contradict a neighbour, and rules cannot tell. */
public record NearMissFlagged(Shelf shelf, Review review, Actor actor) {}
