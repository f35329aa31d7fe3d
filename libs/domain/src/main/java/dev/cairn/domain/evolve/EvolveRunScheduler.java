package dev.cairn.domain.evolve;

import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * Queues an evolve run, which looks for improvements to memories, for each scope that is due for one. Any number of
 * replicas may do so at once.
 */
@Singleton
public class EvolveRunScheduler {
    private static final Logger LOG = Logger.getLogger(EvolveRunScheduler.class);

    /** A proposal that was never applied is deleted after this long. */
    private static final Duration KEPT = Duration.ofDays(30);

    private final Database database;
    private final EvolveProgressRepository marks;
    private final ProposalRepository proposals;
    private final JobRepository jobs;
    private final EvolveSettings settings;

    EvolveRunScheduler(
            Database database,
            EvolveProgressRepository marks,
            ProposalRepository proposals,
            JobRepository jobs,
            EvolveSettings settings) {
        this.database = database;
        this.marks = marks;
        this.proposals = proposals;
        this.jobs = jobs;
        this.settings = settings;
    }

    public void run() {
        try {
            queueDue();
            proposals.prune(KEPT);
        } catch (RuntimeException e) {
            LOG.warnf("No evolve runs were queued this time: %s", ExceptionLogFormatter.trace(e));
        }
    }

    public List<Job> queueDue() {
        return database.inTransaction(
                () -> marks.claimDue(settings).stream().map(this::enqueue).toList());
    }

    private Job enqueue(EvolveProgressRepository.DueScope due) {
        long spaceId = due.scopeRef().spaceId();
        EvolveRequest request = new EvolveRequest(due.scopeRef().scope(), false, true, null);
        return jobs.enqueue(spaceId, due.userId(), EvolveJobs.run(spaceId, request));
    }
}
