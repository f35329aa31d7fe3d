package dev.cairn.core.task;

import dev.cairn.core.text.Labelled;

/** Where a task stands. The last two are final. */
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
