package dev.cairn.ingest.erasure;

import dev.cairn.store.erasure.Compaction;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Clears what has been erased out of PostgreSQL's files. */
@Singleton
class Compact implements JobHandler {
    private final Compaction compaction;

    Compact(Compaction compaction) {
        this.compaction = compaction;
    }

    @Override
    public Stage stage() {
        return Stage.COMPACTING;
    }

    @Override
    public Effect prepare(Job job) {
        Compaction.Result result = compaction.run();
        return () -> Next.succeed(result);
    }
}
