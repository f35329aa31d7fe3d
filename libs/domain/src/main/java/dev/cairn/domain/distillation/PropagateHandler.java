package dev.cairn.domain.distillation;

import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Rechecks the memories that may depend on one that has changed. */
@Singleton
class PropagateHandler implements JobHandler {
    private final ChangePropagator changePropagator;
    private final RetryPolicy retryPolicy;

    PropagateHandler(ChangePropagator changePropagator, RetryPolicy retryPolicy) {
        this.changePropagator = changePropagator;
        this.retryPolicy = retryPolicy;
    }

    @Override
    public Stage stage() {
        return Stage.PROPAGATING;
    }

    @Override
    public Effect prepare(Job job) {
        try {
            return RetryPolicy.finishing(changePropagator.prepare(job));
        } catch (LlmFailure failure) {
            return failure.reason().remedy() == Remedy.DO_WITHOUT
                    ? () -> NextStep.succeed(ChangePropagator.Result.NOTHING)
                    : retryPolicy.waitOrRetry(failure);
        }
    }
}
