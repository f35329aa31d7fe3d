package dev.cairn.store.jobs;

import dev.cairn.core.text.Labelled;

/**
 * The reason why a worker thread looked for a job: a message arrived, its poll timer fired, or it had just finished
 * another job.
 */
public enum WakeReason implements Labelled {
    BROKER,
    POLL,
    BACKLOG
}
