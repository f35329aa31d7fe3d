package dev.cairn.domain.memories;

import dev.cairn.core.review.ReviewGuidance;

/** A saved rule for answering review items, with its id and its author. */
public record SavedGuidance(long id, long authorId, ReviewGuidance guidance) {}
