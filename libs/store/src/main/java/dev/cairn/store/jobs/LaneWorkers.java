package dev.cairn.store.jobs;

import dev.cairn.store.jobs.LeaseRepository.Lease;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jboss.logging.Logger;

/** A fixed number of threads, called slots, that claim and run one lane's jobs, taking users in turn. */
public final class LaneWorkers implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(LaneWorkers.class);
    private static final int SHUTDOWN_GRACE_SECONDS = 3;

    private final Lane lane;
    private final int count;
    private final OptionalInt reservedFor;
    private final LeaseRepository leases;
    private final JobRunner runner;
    private final JobSettings settings;
    private final MeterRegistry metrics;
    private final ScheduledExecutorService threads;
    private final Semaphore messages = new Semaphore(0);
    private final Set<Lease> held = ConcurrentHashMap.newKeySet();
    private final AtomicLong lastUser = new AtomicLong();
    private volatile boolean closed;

    public LaneWorkers(
            Lane lane,
            int count,
            LeaseRepository leases,
            JobRunner runner,
            JobSettings settings,
            MeterRegistry metrics) {
        this(lane, count, OptionalInt.empty(), leases, runner, settings, metrics);
    }

    private LaneWorkers(
            Lane lane,
            int count,
            OptionalInt reservedFor,
            LeaseRepository leases,
            JobRunner runner,
            JobSettings settings,
            MeterRegistry metrics) {
        this.reservedFor = reservedFor;
        this.lane = lane;
        this.count = count;
        this.leases = leases;
        this.runner = runner;
        this.settings = settings;
        this.metrics = metrics;
        this.threads = Executors.newScheduledThreadPool(count + 1, task -> new Thread(task, "slot-" + lane.label()));
    }

    /**
     * Returns a new, unstarted {@code LaneWorkers} for the same lane, with one slot that runs only jobs of this
     * {@link JobPriority} or a more urgent one. This object is not changed.
     */
    public LaneWorkers reserve(int priority) {
        return new LaneWorkers(lane, 1, OptionalInt.of(priority), leases, runner, settings, metrics);
    }

    public void start() {
        for (int slot = 0; slot < count; slot++) {
            threads.execute(this::serve);
        }
        long renewal = settings.lease().toMillis() / 3;
        var unused = threads.scheduleWithFixedDelay(this::renew, renewal, renewal, TimeUnit.MILLISECONDS);
    }

    /**
     * Wakes a slot because a job is due. The slot claims from the job table, so a lost or repeated message does no
     * harm.
     */
    public void wake() {
        if (messages.availablePermits() < count) {
            messages.release();
        }
    }

    private void serve() {
        while (!closed) {
            try {
                boolean woken = messages.tryAcquire(settings.poll().toMillis(), TimeUnit.MILLISECONDS);
                if (!woken && !leases.mayHaveWork()) {
                    continue;
                }
                WakeReason arrival = woken ? WakeReason.BROKER : WakeReason.POLL;
                while (!closed && runNext(arrival)) {
                    arrival = WakeReason.BACKLOG;
                }
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException e) {
                LOG.warnf(
                        "The %s lane cannot reach its jobs (%s)",
                        lane.label(), e.getClass().getSimpleName());
            }
        }
    }

    private Optional<Lease> claim(long afterUser, WakeReason arrival) {
        return reservedFor.isPresent()
                ? leases.claimFresh(lane, reservedFor.getAsInt(), afterUser, settings.lease(), arrival)
                : leases.claim(lane, afterUser, settings.lease(), arrival);
    }

    private boolean runNext(WakeReason arrival) {
        Optional<Lease> claimed = claim(lastUser.get(), arrival).or(() -> claim(0, arrival));
        claimed.ifPresent(lease -> {
            lastUser.set(lease.job().userId());
            metrics.counter("cairn.jobs.claimed", "lane", lane.label(), "via", arrival.label())
                    .increment();
            held.add(lease);
            try {
                runner.run(lease);
            } finally {
                held.remove(lease);
            }
        });
        return claimed.isPresent();
    }

    private void renew() {
        try {
            held.forEach(lease -> leases.renew(lease, settings.lease()));
        } catch (RuntimeException e) {
            LOG.warnf(
                    "The %s lane cannot renew its leases (%s)",
                    lane.label(), e.getClass().getSimpleName());
        }
    }

    /**
     * Gives running steps a few seconds to finish, then requeues their jobs so that other workers need not wait for the
     * leases to expire.
     */
    @Override
    public void close() {
        closed = true;
        messages.release(count);
        threads.shutdown();
        try {
            if (!threads.awaitTermination(SHUTDOWN_GRACE_SECONDS, TimeUnit.SECONDS)) {
                held.forEach(lease -> leases.commit(lease, () -> NextStep.again(null)));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            threads.shutdownNow();
        }
    }
}
