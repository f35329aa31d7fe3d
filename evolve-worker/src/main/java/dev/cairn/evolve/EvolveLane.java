package dev.cairn.evolve;

import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.JobRunner;
import dev.cairn.store.jobs.JobSettings;
import dev.cairn.store.jobs.Lane;
import dev.cairn.store.jobs.LaneWorkers;
import dev.cairn.store.jobs.LeaseRepository;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/**
 * Runs the evolve jobs (which propose, apply and roll back improvements to a scope) on a few worker threads. A Kafka
 * message carries no work, and only wakes a thread.
 */
@Singleton
public class EvolveLane {
    /**
     * There are two threads, so that an evolve run that waits for the LLM does not block rollbacks or the jobs of other
     * spaces.
     */
    private static final int SLOTS = 2;

    private final LaneWorkers slots;

    EvolveLane(LeaseRepository leases, JobSettings settings, MeterRegistry metrics, @All List<JobHandler> handlers) {
        slots = new LaneWorkers(
                Lane.EVOLVE, SLOTS, leases, new JobRunner(leases, settings, metrics, handlers), settings, metrics);
    }

    void start(@Observes StartupEvent event) {
        slots.start();
    }

    void stop(@Observes ShutdownEvent event) {
        slots.close();
    }

    @Incoming("cairn-evolve")
    public void jobIsDue(String jobId) {
        slots.wake();
    }
}
