package dev.cairn.store.index;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import java.util.List;

/**
 * A memory as the index serves it: its {@code current} version is the one that held at the time asked about.
 *
 * @param citedEntries the entries of the passages that this version cites
 * @param original the id of what it was published from, or else its own
 */
public record IndexedMemory(long entryId, Memory memory, List<Long> citedEntries, MemoryId original) {}
