package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** How a memory reaches an agent's context: always, when it ranks, or only when searched for. */
public enum Tier implements Labelled {
    PINNED,
    NORMAL,
    REFERENCE
}
