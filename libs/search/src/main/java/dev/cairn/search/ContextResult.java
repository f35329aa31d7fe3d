package dev.cairn.search;

import dev.cairn.core.memory.MemoryId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two sections of a context that come from the index. Either block may be empty.
 *
 * @param memories the memories in either block
 * @param overBudget how many profile memories and search hits did not fit
 */
public record ContextResult(
        String profile,
        String recall,
        List<MemoryId> memories,
        int overBudget,
        SearchResult.@Nullable Channels channels,
        SearchResult.@Nullable UnknownScope unknownScope) {}
