package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.api.jobs.JobWaiter;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;

/** Lets a form wait a little for its job, so that the page which follows shows the effect. */
@Singleton
public class JobWaits {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final JobWaiter waiter;

    JobWaits(JobWaiter waiter) {
        this.waiter = waiter;
    }

    /** A job that fails is shown as a refusal, and one that takes longer is followed on the Jobs page. */
    public PageReply after(PageCall visit, Job job, Function<Job, PageReply> succeeded) {
        String space = visit.caller().visibility().space(job.spaceId()).name();
        return after(
                visit,
                job,
                PATIENCE,
                succeeded,
                PageReply.redirect(Section.JOBS.path() + "?space=" + Form.escape(space))
                        .saying("still_working"));
    }

    /** The same, for a page that follows a slow job itself. */
    public PageReply after(
            PageCall visit, Job job, Duration patience, Function<Job, PageReply> succeeded, PageReply unfinished) {
        return new PageReply.Later(waiter.await(visit.caller(), job, patience).map(now -> {
            if (now.status() == JobStatus.FAILED && now.error() != null) {
                throw CairnException.conflict(now.error().code(), now.error().detail());
            }
            return now.status() == JobStatus.SUCCEEDED ? succeeded.apply(now) : unfinished;
        }));
    }
}
