package dev.cairn.domain.jobs;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.RequestLimits;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobCounts;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.PostRestoreErasures;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Queues, finds, retries and dismisses a caller's jobs, and enforces the limit on each user's unfinished jobs. */
@Singleton
public class JobService {
    private static final Logger LOG = Logger.getLogger(JobService.class);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);

    private static final Set<String> INPUT_GONE = Set.of(
            "draft_not_found",
            "memory_not_found",
            "session_not_found",
            "proposal_not_found",
            "import_erased",
            "request_cleared");

    private final JobRepository jobs;
    private final long limit;
    private final JobCounts counts;
    private final AuditLog audit;
    private final PostRestoreErasures restored;
    /**
     * Each user's count of unfinished jobs, cached for a second, because counting a long backlog on every write would
     * be slow.
     */
    private final Cache<Long, AtomicLong> unfinished =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(1)).build();

    JobService(
            JobRepository jobs, RequestLimits limits, JobCounts counts, AuditLog audit, PostRestoreErasures restored) {
        this.restored = restored;
        this.audit = audit;
        this.jobs = jobs;
        this.limit = limits.unfinishedJobs();
        this.counts = counts;
    }

    /** Queues a job for the caller. Call this in the transaction that stores the job's input. */
    public Job enqueue(Caller caller, Space space, NewJob work) {
        long user = caller.userId();
        if (unfinished.get(user, id -> new AtomicLong(jobs.unfinished(id))).incrementAndGet() > limit
                && jobs.unfinished(user) >= limit) {
            throw CairnException.tooMany(
                    "too_many_jobs",
                    "You have " + limit + " unfinished jobs (CAIRN_LIMITS_UNFINISHED_JOBS); let some finish first.",
                    RETRY_AFTER);
        }
        Job job = jobs.enqueue(
                space.id(),
                user,
                caller.tokenId(),
                caller.binding(),
                work.withInput(RedactionReport.addTo(work.input())));
        LOG.infof("Queuing job %s (%s)", job.id(), job.kind());
        return job;
    }

    public Job find(Caller caller, String id) {
        if (!id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            throw FieldChecks.notFound("job");
        }
        return jobs.find(caller, UUID.fromString(id)).orElseThrow(() -> FieldChecks.notFound("job"));
    }

    public List<UUID> finishedAmong(List<UUID> ids) {
        return jobs.finishedAmong(ids);
    }

    public Job retry(Caller caller, String id) {
        Job job = find(caller, id);
        caller.writable(job.spaceId());
        return jobs.retry(job)
                .orElseThrow(() -> CairnException.conflict("job_not_failed", "Only a failed job can be retried."));
    }

    /**
     * Deletes a failed job, leaving its work undone. A server admin may also dismiss the failed jobs of any user that
     * {@code cairn restore} queued to erase again what a backup brought back.
     */
    @Transactional
    public void dismiss(Caller caller, String id) {
        if (caller.admin() && restored.dismiss(id)) {
            audit.record(null, caller.userId(), "job.dismissed", id, "erasure");
            return;
        }
        Job job = find(caller, id);
        caller.writable(job.spaceId());
        caller.requirePerson("dismiss a job");
        if (!jobs.dismiss(job)) {
            throw CairnException.conflict("job_not_failed", "Only a failed job can be dismissed.");
        }
        audit.record(job.spaceId(), caller.userId(), "job.dismissed", job.id(), job.kind());
    }

    /** Whether the job failed because its input no longer exists, so that no retry can succeed. */
    public static boolean isInputGone(Job job) {
        return job.error() != null && INPUT_GONE.contains(job.error().code());
    }

    public Page<Job> list(Caller caller, Visibility visibility, @Nullable JobStatus status, PageRequest page) {
        return jobs.list(caller, visibility, status, page);
    }

    public List<JobCounts.StageCounts> byStage(Caller caller, Visibility visibility) {
        return counts.byStage(caller, visibility);
    }

    public long succeededInADay(Caller caller, Visibility visibility) {
        return counts.succeededInADay(caller, visibility);
    }
}
