package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/**
 * The state of a memory. Normal reads return only active memories. A query about the past also returns archived
 * memories that were valid at that time.
 */
public enum MemoryStatus implements Labelled {
    ACTIVE,
    CANDIDATE,
    ARCHIVED,
    DELETED
}
