package dev.cairn.domain.evolve;

/** Limits how many near misses a run may flag, so that one run cannot flood the review queue. */
public final class NearMissFlagBudget {
    private int raised;
    private final int limit;

    public NearMissFlagBudget(int raised, int limit) {
        this.raised = raised;
        this.limit = limit;
    }

    public int raised() {
        return raised;
    }

    /** False once the limit is reached. */
    boolean take() {
        if (raised >= limit) {
            return false;
        }
        raised++;
        return true;
    }

    EvolveRunContext.Skipped refusal() {
        return new EvolveRunContext.Skipped(
                "flag_near_misses",
                "flag_limit",
                "A run flags at most " + limit + " near misses. The next run takes up the rest.");
    }
}
