package dev.cairn.search.index;

import org.jspecify.annotations.Nullable;

/**
 * Reports how many of the caller's index entries have a vector.
 *
 * @param entries the number of passages and memory versions that should have a vector, which excludes most tool output
 * @param vectors the number of entries that have a vector of the model in use
 * @param pending the number of entries that still lack a vector of {@code wantedModel}
 * @param model the model that queries use; null until a model has loaded, and search then uses keywords alone
 * @param wantedModel the configured model, which takes over once every entry has its vector
 * @param relevanceFloor whether the model has a known relevance threshold; without one, an unrelated question still
 *     gets hits
 * @param problem the reason why search is not fully working, if there is one
 */
public record IndexCoverage(
        long entries,
        long vectors,
        long pending,
        @Nullable String model,
        String wantedModel,
        long wantedVectors,
        int dimension,
        boolean relevanceFloor,
        @Nullable String problem) {}
