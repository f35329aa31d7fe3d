package dev.cairn.search.index;

import dev.cairn.core.memory.MemoryId;
import java.util.OptionalDouble;

/**
 * A memory near a claim.
 *
 * @param cosine empty when either has no vector of the active model
 * @param termOverlap the terms that both contents hold, as a share of those that either holds
 */
public record Neighbour(MemoryId id, OptionalDouble cosine, double termOverlap) {}
