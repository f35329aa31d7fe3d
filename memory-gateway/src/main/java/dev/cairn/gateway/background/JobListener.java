package dev.cairn.gateway.background;

import dev.cairn.domain.jobs.JobWaiter;
import dev.cairn.store.DatabaseIdleDetector;
import dev.cairn.store.jobs.JobNotifications;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Listens for PostgreSQL's notifications, to relay new jobs to the workers and to wake requests that wait for a job.
 */
@Singleton
class JobListener implements JobNotifications.Listener {
    private static final Logger LOG = Logger.getLogger(JobListener.class);
    private static final int POLL_SECONDS = 1;

    private final JobNotifications announcements;
    private final JobRelay jobRelay;
    private final JobWaiter waiter;
    private final Semaphore due = new Semaphore(0);
    private final ExecutorService threads = Executors.newFixedThreadPool(2, task -> new Thread(task, "job-watch"));
    private final DatabaseIdleDetector activity;

    JobListener(JobNotifications announcements, JobRelay jobRelay, JobWaiter waiter, DatabaseIdleDetector activity) {
        this.activity = activity;
        this.announcements = announcements;
        this.jobRelay = jobRelay;
        this.waiter = waiter;
    }

    /** Starts late, so that the messaging channels are connected first. */
    void start(@Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) StartupEvent event) {
        threads.execute(() -> announcements.listen(this));
        threads.execute(this::relayAndPoll);
    }

    void stop(@Observes ShutdownEvent event) {
        threads.shutdownNow();
    }

    @Override
    public void due() {
        due.release();
    }

    @Override
    public void ended(UUID jobId) {
        waiter.ended(jobId);
    }

    private void relayAndPoll() {
        while (!threads.isShutdown()) {
            try {
                if (!due.tryAcquire(POLL_SECONDS, TimeUnit.SECONDS)) {
                    waiter.poll();
                    if (!activity.mayHaveWork()) {
                        continue;
                    }
                }
                due.drainPermits();
                jobRelay.drain();
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException e) {
                LOG.warnf(
                        "Jobs cannot be relayed (%s); workers will find them by polling",
                        e.getClass().getSimpleName());
            }
        }
    }
}
