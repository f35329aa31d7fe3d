package dev.cairn.domain.distillation;

import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler.Effect;
import dev.cairn.store.jobs.JobSettings;
import dev.cairn.store.jobs.NextStep;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** Decides how long a job keeps trying an LLM that fails. */
@Singleton
class LlmRetryPolicy {
    /** A job waits out rate limits for at most this long, because a caller may be waiting for it. */
    private static final Duration RATE_LIMIT_SPAN = Duration.ofMinutes(10);

    /** A postponed job checks this often whether the pause or the daily cap has lifted. The check makes no LLM call. */
    private static final Duration PAUSED_WAIT = Duration.ofSeconds(30);

    private final JobSettings settings;

    LlmRetryPolicy(JobSettings settings) {
        this.settings = settings;
    }

    boolean isLastAttempt(Job job) {
        return job.attempts() >= settings.maxAttempts();
    }

    boolean canWait(Job job, Duration wait) {
        return Instant.now().plus(wait).isBefore(job.createdAt().plus(RATE_LIMIT_SPAN));
    }

    /**
     * Postpones the job if the LLM is rate-limited, paused or over its daily cap; that does not count as one of the
     * job's attempts. Any other failure is thrown, and counts as a failed attempt.
     */
    Effect waitOrRetry(LlmFailure failure) {
        if (failure.reason() != Reason.RATE_LIMITED && failure.reason().remedy() != Remedy.DEFER) {
            throw failure.unavailable();
        }
        return () -> NextStep.postpone(failure.retryAfter().orElse(PAUSED_WAIT), cause(failure));
    }

    /**
     * Returns an effect that runs {@code commit} and ends the job with its result, or repeats the step if it is empty.
     */
    static <T> Effect finishing(Supplier<Optional<T>> commit) {
        return () -> commit.get().map(NextStep::succeed).orElseGet(() -> NextStep.again(null));
    }

    static Job.Cause cause(LlmFailure failure) {
        return new Job.Cause(failure.reason().code(), failure.reason().detail());
    }
}
