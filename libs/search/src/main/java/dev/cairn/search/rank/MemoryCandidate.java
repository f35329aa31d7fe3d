package dev.cairn.search.rank;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.memory.Tier;
import java.time.Instant;
import java.util.List;

/**
 * A memory that a search has found, in the version that is valid at the time asked about.
 *
 * @param evidence the entry ids of the passages that it cites; they are candidates too
 * @param inOtherLanguage whether it is neither in English nor in Chinese
 */
public record MemoryCandidate(
        long entryId,
        MatchScores match,
        Kind kind,
        Tier tier,
        Origin origin,
        double confidence,
        int importance,
        Instant validFrom,
        Instant verifiedAt,
        List<Long> evidence,
        boolean inOtherLanguage) {}
