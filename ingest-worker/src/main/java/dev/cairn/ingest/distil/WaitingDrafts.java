package dev.cairn.ingest.distil;

import dev.cairn.memory.distil.DistilResult;
import dev.cairn.memory.llm.Payer;
import dev.cairn.memory.reconcile.Reconciler;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler.Effect;
import dev.cairn.store.jobs.Next;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** The step that reconciles what a job has distilled. The LLM never fails it: in the end the rules decide. */
@Singleton
class WaitingDrafts {
    private final Reconciler reconciler;
    private final Patience patience;

    WaitingDrafts(Reconciler reconciler, Patience patience) {
        this.reconciler = reconciler;
        this.patience = patience;
    }

    /** Empty when no draft waits. */
    Optional<Effect> step(Job job, Payer payer, DistilResult soFar) {
        boolean patient = !patience.isLastAttempt(job) && patience.canWait(job, Duration.ZERO);
        try {
            return reconciler.prepare(job, payer, patient).map(batch -> () -> Next.again(soFar.plus(batch.get())));
        } catch (LlmFailure failure) {
            return Optional.of(patience.waitOrRetry(failure));
        }
    }
}
