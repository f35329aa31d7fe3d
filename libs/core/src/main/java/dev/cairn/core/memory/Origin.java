package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;

/** Says whose words a memory is based on. The values go from most trusted to least trusted. */
public enum Origin implements Labelled {
    USER,
    ASSISTANT,
    TOOL,
    THIRD_PARTY;

    /** Whether the words came from outside the conversation, where anyone may have written them. */
    public boolean isUntrusted() {
        return this == TOOL || this == THIRD_PARTY;
    }

    /** Returns the less trusted of the two origins. */
    public Origin atMost(Origin other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
