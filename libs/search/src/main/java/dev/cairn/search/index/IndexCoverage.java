package dev.cairn.search.index;

import org.jspecify.annotations.Nullable;

/**
 * How far the index covers what a caller can see.
 *
 * @param entries the passages and memory versions that are to have a vector, which is all but what calls read and print
 * @param vectors how many of them have a vector of the model in use
 * @param pending how many still lack a vector of the wanted model
 * @param model the model that queries use; null until one has loaded, when search is by keyword alone
 * @param wantedModel the model that the settings name, which takes over once it covers everything
 * @param relevanceFloor whether the model has a known floor; without one, an unrelated question still gets hits
 * @param problem what keeps search from working in full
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
