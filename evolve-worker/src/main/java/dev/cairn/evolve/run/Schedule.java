package dev.cairn.evolve.run;

import dev.cairn.core.error.Failures;
import dev.cairn.core.evolve.RunOrder;
import dev.cairn.evolve.EvolveSettings;
import dev.cairn.store.Database;
import dev.cairn.store.evolve.EvolveMarks;
import dev.cairn.store.evolve.EvolveWork;
import dev.cairn.store.evolve.ProposalRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.Jobs;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;

/** Queues a run for each scope that is due. Any number of replicas may do so at once. */
@Singleton
public class Schedule {
    private static final Logger LOG = Logger.getLogger(Schedule.class);

    /** How long a proposal that came to nothing can still be read. */
    private static final Duration KEPT = Duration.ofDays(30);

    private final Database database;
    private final EvolveMarks marks;
    private final ProposalRepository proposals;
    private final Jobs jobs;
    private final EvolveMarks.Triggers triggers;

    Schedule(Database database, EvolveMarks marks, ProposalRepository proposals, Jobs jobs, EvolveSettings settings) {
        this.database = database;
        this.marks = marks;
        this.proposals = proposals;
        this.jobs = jobs;
        this.triggers = new EvolveMarks.Triggers(
                settings.dueAge(), settings.dueChanges(), settings.dueReviews(), settings.quiet());
    }

    @Scheduled(every = "${cairn.evolve.every:10m}", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void run() {
        try {
            queueDue();
            proposals.prune(KEPT);
        } catch (RuntimeException e) {
            LOG.warnf("No evolve runs were queued this time: %s", Failures.trace(e));
        }
    }

    public List<Job> queueDue() {
        return database.inTransaction(() -> marks.claimDue(triggers).stream()
                .map(due -> jobs.enqueue(
                        due.shelf().spaceId(),
                        due.userId(),
                        EvolveWork.run(
                                due.shelf().spaceId(), new RunOrder(due.shelf().scope(), false, true, null))))
                .toList());
    }
}
