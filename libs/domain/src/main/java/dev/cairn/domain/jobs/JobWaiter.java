package dev.cairn.domain.jobs;

import dev.cairn.core.identity.Caller;
import dev.cairn.store.jobs.Job;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Lets requests wait for a job's end without holding a thread. */
@Singleton
public class JobWaiter {
    private final JobService jobs;
    private final Set<Waiter> waiting = ConcurrentHashMap.newKeySet();

    private record Waiter(UUID jobId, CompletableFuture<Boolean> ended) {}

    JobWaiter(JobService jobs) {
        this.jobs = jobs;
    }

    /** Returns the job as soon as it ends, or its unfinished state after the timeout. Call this on a worker thread. */
    public Uni<Job> await(Caller caller, Job job, Duration timeout) {
        if (timeout.isZero() || job.status().isFinished()) {
            return Uni.createFrom().item(job);
        }
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Waiter waiter = new Waiter(job.id(), ended);
        waiting.add(waiter);
        CompletableFuture<Boolean> over = ended.completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((inTime, failure) -> waiting.remove(waiter));
        // Checks the job again, because it may have ended before the waiter was registered.
        if (current(caller, job).status().isFinished()) {
            ended.complete(true);
        }
        return Uni.createFrom()
                .completionStage(over)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(inTime -> current(caller, job));
    }

    /** Wakes the requests that wait for this job. */
    public void ended(UUID jobId) {
        waiting.stream()
                .filter(waiter -> waiter.jobId().equals(jobId))
                .forEach(waiter -> waiter.ended().complete(true));
    }

    /** Asks the database which awaited jobs have ended, in case a notification was lost. */
    public void poll() {
        if (!waiting.isEmpty()) {
            jobs.finishedAmong(waiting.stream().map(Waiter::jobId).toList()).forEach(this::ended);
        }
    }

    private Job current(Caller caller, Job job) {
        return jobs.find(caller, job.id().toString());
    }
}
