package dev.cairn.ingest.distil;

import dev.cairn.memory.reconcile.Propagation;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Rechecks the memories that may depend on one that has changed. */
@Singleton
class PropagateChange implements JobHandler {
    private final Propagation propagation;
    private final Patience patience;

    PropagateChange(Propagation propagation, Patience patience) {
        this.propagation = propagation;
        this.patience = patience;
    }

    @Override
    public Stage stage() {
        return Stage.PROPAGATING;
    }

    @Override
    public Effect prepare(Job job) {
        try {
            return Patience.finishing(propagation.prepare(job));
        } catch (LlmFailure failure) {
            return failure.reason().remedy() == Remedy.DO_WITHOUT
                    ? () -> Next.succeed(Propagation.Result.NOTHING)
                    : patience.waitOrRetry(failure);
        }
    }
}
