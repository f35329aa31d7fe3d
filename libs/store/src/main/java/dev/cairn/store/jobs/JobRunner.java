package dev.cairn.store.jobs;

import dev.cairn.core.error.CairnException;
import dev.cairn.store.Database;
import dev.cairn.store.DiskSpace;
import dev.cairn.store.SqlFailures;
import dev.cairn.store.jobs.LeaseRepository.Lease;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Runs one step of a claimed job. If the step throws, the job is retried later or marked as failed. */
public final class JobRunner {
    private static final Logger LOG = Logger.getLogger(JobRunner.class);
    /**
     * A crash of a worker process interrupts all of its jobs. Once a job has been interrupted this many times, it runs
     * with no other job beside it, to show whether it causes the crashes.
     */
    private static final int DEATHS_BEFORE_RUNNING_ALONE = 2;

    /** Every step in this process holds the read lock. A step that must run alone takes the write lock. */
    private static final ReadWriteLock PROCESS = new ReentrantReadWriteLock();

    private static final Duration MAX_BACKOFF = Duration.ofMinutes(5);

    private static final Duration DISK_WAIT = Duration.ofSeconds(5);

    private final LeaseRepository leases;
    private final JobSettings settings;
    private final MeterRegistry metrics;
    private final Map<Stage, JobHandler> handlers;

    public JobRunner(LeaseRepository leases, JobSettings settings, MeterRegistry metrics, List<JobHandler> handlers) {
        this.leases = leases;
        this.settings = settings;
        this.metrics = metrics;
        this.handlers = handlers.stream().collect(Collectors.toMap(JobHandler::stage, handler -> handler));
    }

    public void run(Lease lease) {
        boolean alone = lease.deaths() >= DEATHS_BEFORE_RUNNING_ALONE && !lease.diedAlone();
        Lock turn = alone ? PROCESS.writeLock() : PROCESS.readLock();
        turn.lock();
        try {
            if (alone) {
                leases.markAlone(lease);
            }
            step(lease);
        } finally {
            turn.unlock();
        }
    }

    private void step(Lease lease) {
        Job job = lease.job();
        job.trace().enter();
        Timer.Sample timer = Timer.start(metrics);
        try {
            if (!leases.commit(lease, prepare(lease))) {
                LOG.warnf("Job %s outlived its lease; another slot has it now", job.id());
            }
        } catch (RuntimeException | Error e) {
            LOG.warnf(
                    "Job %s, stage %s, attempt %d: %s",
                    job.id(), job.stage().label(), job.attempts(), SqlFailures.trace(e));
            metrics.counter("cairn.jobs.errors", "stage", job.stage().label()).increment();
            leases.commit(lease, () -> afterFailure(job, e));
        } finally {
            long nanos = timer.stop(
                    metrics.timer("cairn.jobs.step", "stage", job.stage().label()));
            LOG.infof(
                    "Job %s, stage %s: %d ms",
                    job.id(), job.stage().label(), Duration.ofNanos(nanos).toMillis());
            TraceId.leave();
        }
    }

    private JobHandler.Effect prepare(Lease lease) {
        if (lease.diedAlone()) {
            return () -> NextStep.fail(
                    new Job.Cause(
                            "worker_lost",
                            "The worker stopped each time it ran this job, also with no other running. See its log; if it ran out of memory, raise -Xmx in CAIRN_JAVA_OPTS and retry the job."));
        }
        Job job = lease.job();
        JobHandler handler = handlers.get(job.stage());
        if (handler == null) {
            throw CairnException.unavailable("unknown_stage", "This worker cannot run the stage; upgrade it.");
        }
        try {
            return handler.prepare(job);
        } catch (JobHandler.Suspended suspended) {
            return suspended.effect();
        }
    }

    private NextStep afterFailure(Job job, Throwable failure) {
        if (failure instanceof CairnException known) {
            Job.Cause cause = new Job.Cause(known.code(), known.detail());
            if (known.code().equals(DiskSpace.FULL)) {
                return NextStep.postpone(DISK_WAIT, cause);
            }
            return known.kind() == CairnException.Kind.UNAVAILABLE
                    ? retryOrFail(job, cause, known.retryAfter().orElse(backoff(job)))
                    : NextStep.fail(cause);
        }
        Job.Cause cause = Database.isOutage(failure)
                ? new Job.Cause("database_unavailable", "The database was down or busy.")
                : new Job.Cause("internal_error", failure.getClass().getSimpleName() + "; see the worker's log.");
        return retryOrFail(job, cause, backoff(job));
    }

    private NextStep retryOrFail(Job job, Job.Cause cause, Duration delay) {
        return job.attempts() < settings.maxAttempts() ? NextStep.retry(delay, cause) : NextStep.fail(cause);
    }

    private Duration backoff(Job job) {
        double millis = settings.backoff().toMillis() * Math.pow(2, job.attempts() - 1);
        double jitter = ThreadLocalRandom.current().nextDouble(0.8, 1.2);
        return Duration.ofMillis((long) Math.min(millis * jitter, (double) MAX_BACKOFF.toMillis()));
    }
}
