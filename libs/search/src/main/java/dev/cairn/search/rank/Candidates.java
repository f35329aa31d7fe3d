package dev.cairn.search.rank;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a search may return, in no order.
 *
 * @param passages each leg's best, the first passage of the two turns either side of the very best, and what the memories cite
 * @param embeddingModel the model that the cosines come from; null when the dense leg did not run
 * @param denseComplete false while some entries have no vector, so that a missing cosine says nothing
 * @param searched how many passages and memories they were chosen from
 * @param knownShare the weighted share of the query's words that are in use anywhere in what was searched
 */
public record Candidates(
        List<PassageCandidate> passages,
        List<MemoryCandidate> memories,
        @Nullable String embeddingModel,
        boolean denseComplete,
        long searched,
        long searchedMemories,
        double knownShare) {}
