package dev.cairn.domain.distillation;

import dev.cairn.domain.llm.LlmAccount;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler.Effect;
import dev.cairn.store.jobs.NextStep;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** Reconciles what a job has distilled. If the LLM keeps failing, the rules decide, so the step itself never fails. */
@Singleton
class DraftReconcileStep {
    private final Reconciler reconciler;
    private final RetryPolicy retryPolicy;

    DraftReconcileStep(Reconciler reconciler, RetryPolicy retryPolicy) {
        this.reconciler = reconciler;
        this.retryPolicy = retryPolicy;
    }

    /** Empty when no draft waits. */
    Optional<Effect> step(Job job, LlmAccount payer, DistilResult soFar) {
        boolean patient = !retryPolicy.isLastAttempt(job) && retryPolicy.canWait(job, Duration.ZERO);
        try {
            return reconciler.prepare(job, payer, patient).map(batch -> () -> NextStep.again(soFar.plus(batch.get())));
        } catch (LlmFailure failure) {
            return Optional.of(retryPolicy.waitOrRetry(failure));
        }
    }
}
