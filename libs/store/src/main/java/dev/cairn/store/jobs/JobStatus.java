package dev.cairn.store.jobs;

import dev.cairn.core.text.Labelled;

/** Where a job stands. */
public enum JobStatus implements Labelled {
    QUEUED,
    RUNNING,
    RETRYING,
    SUCCEEDED,
    FAILED;

    public boolean isFinished() {
        return this == SUCCEEDED || this == FAILED;
    }
}
