package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** Says when an agent is given a memory: always, when it is relevant, or only when the agent searches for it. */
public enum Tier implements Labelled {
    PINNED,
    NORMAL,
    REFERENCE
}
