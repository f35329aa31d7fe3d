package dev.cairn.store.index;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import java.util.List;

/**
 * A memory that a search has found. Its {@code current} version is the one that was valid at the time asked about.
 *
 * @param citedEntries the entries of the passages that this version cites
 * @param original if this memory is a published copy, the id of its source, which is a memory or an experience (a
 *     recorded method); otherwise this memory's own id
 */
public record IndexedMemory(long entryId, Memory memory, List<Long> citedEntries, MemoryId original) {}
