package dev.cairn.store.jobs;

/**
 * Does one stage of a job in two steps: the slow work with no transaction open, then its effect in the transaction
 * that also moves the job on. The first step may run more than once; the effect happens once.
 *
 * <p>An exception in either step is retried with back-off. A CairnException's code and detail become the job's error,
 * and unless its kind is UNAVAILABLE it fails the job at once.
 */
public interface JobHandler {
    Stage stage();

    Effect prepare(Job job);

    /**
     * Thrown during {@link #prepare} to stop early and commit the given effect instead. It does not count as a failure.
     */
    final class Suspended extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Effect effect;

        public Suspended(Effect effect) {
            super(null, null, false, false);
            this.effect = effect;
        }

        Effect effect() {
            return effect;
        }
    }

    /** The database writes of one step. They run in the transaction that updates the job. */
    @FunctionalInterface
    interface Effect {
        NextStep commit();
    }
}
