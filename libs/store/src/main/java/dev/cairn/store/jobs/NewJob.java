package dev.cairn.store.jobs;

import org.jspecify.annotations.Nullable;

/**
 * A job to be queued.
 *
 * @param kind what the job is, for people who list jobs
 * @param orderKey unfinished jobs of one lane that have the same key run one at a time, in the order they were queued;
 *     null if order does not matter
 * @param priority lower runs first among one user's jobs
 * @param input a record of ids, never content
 */
public record NewJob(String kind, Stage stage, @Nullable String orderKey, int priority, Object input) {
    public NewJob(String kind, Stage stage, @Nullable String orderKey, Object input) {
        this(kind, stage, orderKey, 0, input);
    }

    public NewJob withInput(Object other) {
        return new NewJob(kind, stage, orderKey, priority, other);
    }
}
