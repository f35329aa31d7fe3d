package dev.cairn.search.rank;

import java.util.List;
import java.util.Map;

/** Reads the words of candidates. Each call may cost a round trip, and runs on the searching thread. */
@FunctionalInterface
public interface CandidateTexts {
    Map<Long, String> of(List<Long> entryIds);
}
