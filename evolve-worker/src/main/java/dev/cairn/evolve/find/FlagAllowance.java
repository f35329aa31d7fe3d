package dev.cairn.evolve.find;

/** How many more near misses a run may flag, so that one run cannot bury the review queue. */
public final class FlagAllowance {
    private int raised;
    private final int limit;

    public FlagAllowance(int raised, int limit) {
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

    Survey.Skipped refusal() {
        return new Survey.Skipped(
                "flag_near_misses",
                "flag_limit",
                "A run flags at most " + limit + " near misses. The next run takes up the rest.");
    }
}
