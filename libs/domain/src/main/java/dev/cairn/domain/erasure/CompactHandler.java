package dev.cairn.domain.erasure;

import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Clears what has been erased out of PostgreSQL's files. */
@Singleton
class CompactHandler implements JobHandler {
    private final CompactionRepository compaction;

    CompactHandler(CompactionRepository compaction) {
        this.compaction = compaction;
    }

    @Override
    public Stage stage() {
        return Stage.COMPACTING;
    }

    @Override
    public Effect prepare(Job job) {
        CompactionRepository.Result result = compaction.run();
        return () -> NextStep.succeed(result);
    }
}
