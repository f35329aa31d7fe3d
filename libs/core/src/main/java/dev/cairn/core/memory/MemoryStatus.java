package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** Only an active memory is served as current. An archived one still answers for the time when it held. */
public enum MemoryStatus implements Labelled {
    ACTIVE,
    CANDIDATE,
    ARCHIVED,
    DELETED
}
