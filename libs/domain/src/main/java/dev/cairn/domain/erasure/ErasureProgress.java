package dev.cairn.domain.erasure;

import dev.cairn.core.memory.MemoryId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the job has done so far.
 *
 * @param afterTurn the last turn that a round in several parts has dealt with; 0 between rounds
 * @param named the wordings of the memories that the target named, which the next scan looks for in turns too
 * @param echoes those of every memory and sentence that has gone, which it looks for wherever copies are kept
 */
record ErasureProgress(
        int rounds,
        long afterTurn,
        List<MemoryId> memories,
        List<String> named,
        List<String> echoes,
        Map<String, Integer> counts,
        List<String> candidates,
        @Nullable String note) {
    public static final ErasureProgress NOTHING =
            new ErasureProgress(0, 0, List.of(), List.of(), List.of(), Map.of(), List.of(), null);
}
