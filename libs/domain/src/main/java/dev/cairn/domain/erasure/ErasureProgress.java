package dev.cairn.domain.erasure;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.memory.MemoryId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an erasure's job has done so far.
 *
 * @param rounds how many full passes over the data it has finished
 * @param afterTurn the id of the last turn handled, while a pass is split over several transactions; otherwise 0
 * @param targetWordings the texts of the memories that the request named, which the next scan also looks for in turns
 * @param removedWordings the texts of all erased memories and sentences, which the next scan looks for in other tables
 * @param candidates the ids of possible matches for a description, which a person must confirm
 */
record ErasureProgress(
        int rounds,
        long afterTurn,
        List<MemoryId> memories,
        @JsonProperty("named") List<String> targetWordings,
        @JsonProperty("echoes") List<String> removedWordings,
        Map<String, Integer> counts,
        List<String> candidates,
        @Nullable String note) {
    public static final ErasureProgress NOTHING =
            new ErasureProgress(0, 0, List.of(), List.of(), List.of(), Map.of(), List.of(), null);
}
