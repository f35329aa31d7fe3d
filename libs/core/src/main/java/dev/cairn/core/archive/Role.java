package dev.cairn.core.archive;

import dev.cairn.core.text.Labelled;

/** Who produced a turn. */
public enum Role implements Labelled {
    USER,
    ASSISTANT,
    TOOL
}
