package dev.cairn.store.evolve;

import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.RunOrder;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;

/** The jobs that the evolve worker takes. */
public final class EvolveWork {
    static final String RUN_KEY = "evolve:";

    /** Behind a promotion or a rollback, which someone is waiting for. */
    private static final int RUN_PRIORITY = 1;

    /** The input of a promotion or a rollback. */
    public record Decision(long proposal, boolean byPerson) {}

    private EvolveWork() {}

    /** A space's runs share an order key, so no two replicas ever work on one of its scopes at once. */
    public static Work run(long spaceId, RunOrder order) {
        return new Work("evolve", Stage.EVOLVING, RUN_KEY + spaceId, RUN_PRIORITY, order);
    }

    public static Work promotion(Proposal proposal) {
        return new Work("promotion", Stage.PROMOTING, null, new Decision(proposal.id(), true));
    }

    public static Work rollback(Proposal proposal, boolean byPerson) {
        return new Work("rollback", Stage.ROLLING_BACK, null, new Decision(proposal.id(), byPerson));
    }
}
