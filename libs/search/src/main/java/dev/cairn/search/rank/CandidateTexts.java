package dev.cairn.search.rank;

import java.util.List;
import java.util.Map;

/**
 * Loads the texts of candidates by entry id. Each call may cost a database round trip, and runs on the searching
 * thread.
 */
@FunctionalInterface
public interface CandidateTexts {
    Map<Long, String> of(List<Long> entryIds);
}
