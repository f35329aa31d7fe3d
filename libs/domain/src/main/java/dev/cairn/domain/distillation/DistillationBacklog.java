package dev.cairn.domain.distillation;

import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.conversations.DistillationProgressRepository.UndistilledSession;
import dev.cairn.domain.llm.LlmPauseService;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.JobSettings;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import io.quarkus.runtime.Shutdown;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * Queues the jobs that distil sessions with pending turns, whenever the LLM is available. If calls to the LLM are
 * paused after failures, it also tests whether the LLM works again.
 */
@Singleton
public class DistillationBacklog {
    static final String KIND = "distillation";

    /** A session waits this long after a job that made no progress. The wait doubles with each further such job. */
    static final Duration FIRST_WAIT = Duration.ofSeconds(15);

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);

    /** Backlog jobs run after every other job in the slow lane. */
    private static final int PRIORITY = 2;

    private static final Logger LOG = Logger.getLogger(DistillationBacklog.class);

    private final LlmPauseService pause;
    private final MeteredLlm llm;
    private final DistillationProgressRepository marks;
    private final JobRepository jobs;
    private final Database database;
    /** The backlog uses half of the slow lane's threads, so that a new conversation never waits behind it. */
    private final int jobsAtOnce;

    private volatile boolean stopping;

    DistillationBacklog(
            LlmPauseService pause,
            MeteredLlm llm,
            DistillationProgressRepository marks,
            JobRepository jobs,
            Database database,
            JobSettings settings) {
        this.pause = pause;
        this.llm = llm;
        this.marks = marks;
        this.jobs = jobs;
        this.database = database;
        this.jobsAtOnce = Math.max(1, settings.slowSlots() / 2);
    }

    public void run() {
        try {
            pause.probe();
            if (llm.takesBacklog()) {
                database.inTransaction(this::enqueueDue);
            }
        } catch (RuntimeException e) {
            // The job workers already log a database outage, and this line would repeat it every second.
            if (!stopping && !Database.isOutage(e)) {
                LOG.warnf("Catching up failed: %s", ExceptionLogFormatter.trace(e));
            }
        }
    }

    /** Starts distilling the rest of one of the caller's sessions with the caller's own model. */
    public void startOwn(Caller caller, long sessionId, long spaceId) {
        marks.markAllPending(sessionId, caller.userId());
        enqueue(new UndistilledSession(sessionId, spaceId, caller.userId(), caller.tokenId()));
    }

    @Shutdown
    void stop() {
        stopping = true;
    }

    private List<Job> enqueueDue() {
        return marks.claimDue(KIND, jobsAtOnce).stream().map(this::enqueue).toList();
    }

    private Job enqueue(UndistilledSession session) {
        ConversationJobInput input = new ConversationJobInput(session.sessionId(), 0, 0, 0, List.of(), false, false);
        NewJob work = new NewJob(KIND, Stage.DISTILLING, input.work().orderKey(), PRIORITY, input);
        Job job = jobs.enqueue(session.spaceId(), session.payerId(), session.tokenId(), work);
        marks.assign(session, job.id(), FIRST_WAIT, LONGEST_WAIT);
        return job;
    }
}
