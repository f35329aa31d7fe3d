package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.jobs.JobWaiter;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;

/** Lets a form wait a little for its job, so that the page which follows shows the effect. */
@Singleton
public class Waits {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final JobWaiter waiter;

    Waits(JobWaiter waiter) {
        this.waiter = waiter;
    }

    /** A job that fails is shown as a refusal, and one that takes longer is followed on the Jobs page. */
    public Reply after(Visit visit, Job job, Function<Job, Reply> succeeded) {
        return new Reply.Later(waiter.await(visit.caller(), job, PATIENCE).map(now -> {
            if (now.status() == JobStatus.FAILED && now.error() != null) {
                throw CairnException.conflict(now.error().code(), now.error().detail());
            }
            return now.status() == JobStatus.SUCCEEDED
                    ? succeeded.apply(now)
                    : Reply.redirect(Section.JOBS.path()).saying("still_working");
        }));
    }
}
