package dev.cairn.ingest.archive;

import dev.cairn.store.archive.PurgeResult;
import dev.cairn.store.archive.Retention;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** A purge that someone asked for, a batch at a time. */
@Singleton
class PurgeTurns implements JobHandler {
    private final Retention retention;

    PurgeTurns(Retention retention) {
        this.retention = retention;
    }

    @Override
    public Stage stage() {
        return Stage.PURGING;
    }

    @Override
    public Effect prepare(Job job) {
        Retention.Purge purge = job.input(Retention.Purge.class);
        PurgeResult done = job.result(PurgeResult.class).orElse(PurgeResult.NONE);
        return () -> {
            Retention.Step step = retention.purge(purge, job.userId());
            return step.turns() > 0 ? Next.again(done.plus(step)) : Next.succeed(done.leaving(retention.busy(purge)));
        };
    }
}
