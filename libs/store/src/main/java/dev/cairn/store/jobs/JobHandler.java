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

    /** The writes of one step. */
    @FunctionalInterface
    interface Effect {
        NextStep commit();
    }
}
