package dev.cairn.search.index;

import dev.cairn.core.memory.MemoryId;
import java.util.OptionalDouble;

/**
 * A stored memory that is similar to a given text.
 *
 * @param cosine the similarity of their vectors; empty if either has no vector of the active model
 * @param termOverlap the number of terms in both texts, divided by the number of terms in either
 */
public record MemorySimilarity(MemoryId id, OptionalDouble cosine, double termOverlap) {}
