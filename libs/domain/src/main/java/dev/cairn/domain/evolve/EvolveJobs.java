package dev.cairn.domain.evolve;

import dev.cairn.core.scope.Scope;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import java.util.List;

/**
 * Creates the evolve worker's jobs: runs, which look for improvements to a scope's memories and make a {@link Proposal}
 * of each; promotions, which apply a proposal; and rollbacks, which undo one.
 */
public final class EvolveJobs {
    /** The job kind of a run that only summarises one user's sessions, with that user's own model. */
    public static final String SUMMARIES = "summaries";

    static final String RUN_KEY = "evolve:";

    /** Runs have lower priority than promotions and rollbacks, for which a caller is waiting. */
    private static final int RUN_PRIORITY = 1;

    /** The input of a promotion or a rollback. */
    public record Decision(long proposal, boolean byPerson) {}

    /** The result of a promotion or a rollback. */
    record DecisionResult(long id, ProposalKind kind, ProposalStatus status, List<ProposalCheckResult> checks) {
        static DecisionResult of(Proposal proposal) {
            return new DecisionResult(proposal.id(), proposal.kind(), proposal.status(), proposal.checks());
        }
    }

    private EvolveJobs() {}

    /**
     * Creates the job for a run. A space's runs share an order key, so two replicas never work on one scope at once.
     */
    public static NewJob run(long spaceId, EvolveRequest request) {
        return new NewJob("evolve", Stage.EVOLVING, RUN_KEY + spaceId, RUN_PRIORITY, request);
    }

    /**
     * Creates a job in which a user's own model summarises their sessions. It may wait days for that model, so it has
     * no order key and does not hold up the space's other runs. Those runs skip the user's sessions.
     */
    public static NewJob summaries(Scope scope, boolean quietOnly) {
        return new NewJob(
                SUMMARIES, Stage.EVOLVING, null, RUN_PRIORITY, new EvolveRequest(scope, false, quietOnly, null));
    }

    public static NewJob promotion(Proposal proposal) {
        return new NewJob("promotion", Stage.PROMOTING, null, new Decision(proposal.id(), true));
    }

    public static NewJob rollback(Proposal proposal, boolean byPerson) {
        return new NewJob("rollback", Stage.ROLLING_BACK, null, new Decision(proposal.id(), byPerson));
    }
}
