package dev.cairn.domain.evolve;

import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;

/** The jobs that the evolve worker takes. */
public final class EvolveJobs {
    static final String RUN_KEY = "evolve:";

    /** Behind a promotion or a rollback, which someone is waiting for. */
    private static final int RUN_PRIORITY = 1;

    /** The input of a promotion or a rollback. */
    public record Decision(long proposal, boolean byPerson) {}

    private EvolveJobs() {}

    /** A space's runs share an order key, so no two replicas ever work on one of its scopes at once. */
    public static NewJob run(long spaceId, EvolveRequest order) {
        return new NewJob("evolve", Stage.EVOLVING, RUN_KEY + spaceId, RUN_PRIORITY, order);
    }

    public static NewJob promotion(Proposal proposal) {
        return new NewJob("promotion", Stage.PROMOTING, null, new Decision(proposal.id(), true));
    }

    public static NewJob rollback(Proposal proposal, boolean byPerson) {
        return new NewJob("rollback", Stage.ROLLING_BACK, null, new Decision(proposal.id(), byPerson));
    }
}
