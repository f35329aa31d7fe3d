package dev.cairn.store.jobs;

import dev.cairn.core.text.Labelled;

/** The state of a job. */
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
