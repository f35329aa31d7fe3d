package dev.cairn.ingest;

import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.JobPriority;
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
 * Runs the ingest worker's three lanes, each a pool of threads for one class of job: fast (indexing and writing), slow
 * (LLM work) and outbound (webhooks). A Kafka message only wakes a worker thread; no job runs on the consumer's thread.
 */
@Singleton
public class IngestLanes {
    /**
     * The number of threads that call webhooks. One webhook's deliveries run one at a time, so a receiver that hangs
     * still leaves a thread for the other webhooks.
     */
    private static final int OUTBOUND_SLOTS = 2;

    private final List<LaneWorkers> fast;
    private final LaneWorkers slow;
    private final LaneWorkers outbound;

    IngestLanes(LeaseRepository leases, JobSettings settings, MeterRegistry metrics, @All List<JobHandler> handlers) {
        JobRunner runner = new JobRunner(leases, settings, metrics, handlers);
        LaneWorkers shared = new LaneWorkers(Lane.FAST, settings.fastSlots(), leases, runner, settings, metrics);
        // Two extra threads are reserved: one for newly captured turns and one for memories. Otherwise both could wait
        // for seconds behind an import, and a memory could wait behind the much slower indexing of turns.
        fast = List.of(shared, shared.reserve(JobPriority.FRESH), shared.reserve(JobPriority.IMMEDIATE));
        slow = new LaneWorkers(Lane.SLOW, settings.slowSlots(), leases, runner, settings, metrics);
        outbound = new LaneWorkers(Lane.OUTBOUND, OUTBOUND_SLOTS, leases, runner, settings, metrics);
    }

    void start(@Observes StartupEvent event) {
        fast.forEach(LaneWorkers::start);
        slow.start();
        outbound.start();
    }

    void stop(@Observes ShutdownEvent event) {
        close();
    }

    /** Stops claiming jobs. */
    public void close() {
        fast.forEach(LaneWorkers::close);
        slow.close();
        outbound.close();
    }

    @Incoming("cairn-fast")
    public void fastJobIsDue(String jobId) {
        fast.forEach(LaneWorkers::wake);
    }

    @Incoming("cairn-slow")
    public void slowJobIsDue(String jobId) {
        slow.wake();
        outbound.wake();
    }
}
