package dev.cairn.core.task;

import dev.cairn.core.text.Labelled;

/** The status of a task. A completed or cancelled task cannot change again. */
public enum TaskStatus implements Labelled {
    OPEN,
    PAUSED,
    BLOCKED,
    COMPLETED,
    CANCELLED;

    public boolean isFinished() {
        return this == COMPLETED || this == CANCELLED;
    }
}
