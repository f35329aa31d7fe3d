package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** Whose words a memory rests on, the most trusted first. */
public enum Origin implements Labelled {
    USER,
    ASSISTANT,
    TOOL,
    THIRD_PARTY;

    /** Whether the words came from outside the conversation, where anyone may have written them. */
    public boolean isUntrusted() {
        return this == TOOL || this == THIRD_PARTY;
    }

    /** The less trusted of the two. */
    public Origin atMost(Origin other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
