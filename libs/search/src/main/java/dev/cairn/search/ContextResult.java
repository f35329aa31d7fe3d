package dev.cairn.search;

import dev.cairn.core.memory.MemoryId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link ContextQuery}: two blocks of text for an agent's context. Either may be empty.
 *
 * @param profile the block of memories that are given whatever the topic
 * @param recall the block of search results
 * @param memories the ids of the memories in either block
 * @param overBudget how many profile memories and search hits did not fit
 */
public record ContextResult(
        String profile,
        String recall,
        List<MemoryId> memories,
        int overBudget,
        SearchResult.@Nullable Channels channels,
        SearchResult.@Nullable UnknownScope unknownScope) {}
