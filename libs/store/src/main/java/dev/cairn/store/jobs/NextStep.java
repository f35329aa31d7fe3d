package dev.cairn.store.jobs;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The state that a job moves to when a step commits. A null stage or result leaves the stored value unchanged. */
public record NextStep(
        JobStatus status, @Nullable Stage stage, @Nullable Object result, Duration delay, Job.@Nullable Cause cause) {

    public static NextStep succeed(Object result) {
        return new NextStep(JobStatus.SUCCEEDED, null, result, Duration.ZERO, null);
    }

    /** Queues the job for another stage, and stores its result so far. */
    public static NextStep advance(Stage stage, Object result) {
        return new NextStep(JobStatus.QUEUED, stage, result, Duration.ZERO, null);
    }

    /** Queues the job again at the same stage, to continue or repeat its work. Other users' jobs can run in between. */
    public static NextStep again(@Nullable Object result) {
        return new NextStep(JobStatus.QUEUED, null, result, Duration.ZERO, null);
    }

    /** Delays the job without using up one of its attempts. */
    public static NextStep postpone(Duration delay, Job.Cause cause) {
        return new NextStep(JobStatus.QUEUED, null, null, delay, cause);
    }

    static NextStep retry(Duration delay, Job.Cause cause) {
        return new NextStep(JobStatus.RETRYING, null, null, delay, cause);
    }

    static NextStep fail(Job.Cause cause) {
        return new NextStep(JobStatus.FAILED, null, null, Duration.ZERO, cause);
    }
}
