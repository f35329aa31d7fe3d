package dev.cairn.domain.conversations;

import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Runs a requested purge, which removes the text of archived turns. Each step of the job purges one batch of turns. */
@Singleton
class TurnPurgeHandler implements JobHandler {
    private final RetentionRepository retention;

    TurnPurgeHandler(RetentionRepository retention) {
        this.retention = retention;
    }

    @Override
    public Stage stage() {
        return Stage.PURGING;
    }

    @Override
    public Effect prepare(Job job) {
        RetentionRepository.Purge purge = job.input(RetentionRepository.Purge.class);
        TurnPurgeResult done = job.result(TurnPurgeResult.class).orElse(TurnPurgeResult.NONE);
        return () -> {
            RetentionRepository.Step step = retention.purge(purge, job.userId());
            return step.turns() > 0
                    ? NextStep.again(done.plus(step))
                    : NextStep.succeed(done.leaving(retention.busy(purge)));
        };
    }
}
