package dev.cairn.search.rank;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unordered passages and memories that a search has found, and that are to be ranked.
 *
 * @param passages the best keyword and vector matches, the turns around the top matches, and the passages that the
 *     memories cite
 * @param embeddingModel the model that the cosines come from; null if vector search did not run
 * @param denseComplete false if vector search did not run or some entries have no vector, in which case a missing
 *     cosine does not mean a poor match
 * @param searched the number of passages and memories in the searched scopes
 * @param knownShare the weighted share of the query's words that are common in the searched scopes
 */
public record Candidates(
        List<PassageCandidate> passages,
        List<MemoryCandidate> memories,
        @Nullable String embeddingModel,
        boolean denseComplete,
        long searched,
        long searchedMemories,
        double knownShare) {}
