package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.jobs.JobWaiter;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lets a form wait briefly for its background job, without holding a thread, so that the next page shows the change.
 */
@Singleton
public class FormJobWaiter {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private final ConsoleRequest call;
    private final Redirects redirects;
    private final JobWaiter waiter;

    FormJobWaiter(ConsoleRequest call, Redirects redirects, JobWaiter waiter) {
        this.call = call;
        this.redirects = redirects;
        this.waiter = waiter;
    }

    /** Waits for the job. A failure is shown as an error, and a job that takes too long leads to the Jobs page. */
    public Uni<Response> after(Job job, Function<Job, Response> succeeded) {
        String space = call.caller().visibility().space(job.spaceId()).name();
        return after(
                job,
                TIMEOUT,
                succeeded,
                () -> redirects.to("/jobs?space=" + UrlEncoding.escape(space), "still_working"));
    }

    /** Waits for the job, and lets the page choose what to show if the job has not finished in time. */
    public <T> Uni<T> after(Job job, Duration timeout, Function<Job, T> succeeded, Supplier<T> unfinished) {
        return waiter.await(call.caller(), job, timeout).map(now -> {
            if (now.status() == JobStatus.FAILED && now.error() != null) {
                throw CairnException.conflict(now.error().code(), now.error().detail());
            }
            return now.status() == JobStatus.SUCCEEDED ? succeeded.apply(now) : unfinished.get();
        });
    }
}
