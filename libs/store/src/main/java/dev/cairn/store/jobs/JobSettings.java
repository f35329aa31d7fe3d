package dev.cairn.store.jobs;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How the workers run jobs. */
@ConfigMapping(prefix = "cairn.jobs")
public interface JobSettings {
    /**
     * How many jobs one worker runs at once in the fast lane (indexing, writing, importing, erasing). Two more threads
     * are reserved for urgent work, such as new memories and recent turns.
     */
    @WithDefault("2")
    int fastSlots();

    /**
     * How many jobs one worker runs at once in the slow lane, which does the work that needs the LLM. This also limits
     * the worker's concurrent LLM calls.
     */
    @WithDefault("4")
    int slowSlots();

    /**
     * How long a job stays reserved for the worker that took it. A live worker keeps renewing this lease, so it is how
     * long a dead worker's job waits before another worker takes it.
     */
    @WithDefault("15s")
    Duration lease();

    /** How often an idle worker checks the database for jobs to retry, and for jobs whose wake-up message was lost. */
    @WithDefault("2s")
    Duration poll();

    /** How many times a job is tried before it counts as failed. */
    @WithDefault("5")
    int maxAttempts();

    /** The wait before the first retry; it doubles with each further one. */
    @WithDefault("1s")
    Duration backoff();

    /** How long finished jobs and idempotency keys are kept. */
    @WithDefault("P7D")
    Duration retention();
}
