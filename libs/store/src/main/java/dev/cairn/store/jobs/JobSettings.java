package dev.cairn.store.jobs;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How the workers run jobs. */
@ConfigMapping(prefix = "cairn.jobs")
public interface JobSettings {
    /** Jobs that one worker runs at once in the fast lane, beside the two slots that are kept for fresh work. */
    @WithDefault("2")
    int fastSlots();

    /** Jobs that one worker runs at once in the slow lane, and so its concurrent LLM calls. */
    @WithDefault("4")
    int slowSlots();

    /** How long a dead worker's job waits before another takes it. A live worker renews its leases. */
    @WithDefault("15s")
    Duration lease();

    /** How often an idle slot looks for retries and for jobs whose message was lost. */
    @WithDefault("2s")
    Duration poll();

    /** How often a job is tried before it has failed. */
    @WithDefault("5")
    int maxAttempts();

    /** The wait before the first retry; it doubles with each further one. */
    @WithDefault("1s")
    Duration backoff();

    /** How long finished jobs and idempotency keys are kept. */
    @WithDefault("P7D")
    Duration retention();
}
