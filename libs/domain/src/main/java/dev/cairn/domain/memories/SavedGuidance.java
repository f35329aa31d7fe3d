package dev.cairn.domain.memories;

import dev.cairn.core.review.Guidance;

/** Guidance with its id and the person who gave it. */
public record SavedGuidance(long id, long authorId, Guidance guidance) {}
