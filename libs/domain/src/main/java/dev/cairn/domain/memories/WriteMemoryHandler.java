package dev.cairn.domain.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.memory.DraftRepository;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Takes a directly written memory through the gate and the reconcile rules. */
@Singleton
class WriteMemoryHandler implements JobHandler {
    private final DraftRepository drafts;
    private final MemoryIndexer indexer;
    private final MemoryIntake memoryIntake;

    WriteMemoryHandler(DraftRepository drafts, MemoryIndexer indexer, MemoryIntake memoryIntake) {
        this.drafts = drafts;
        this.indexer = indexer;
        this.memoryIntake = memoryIntake;
    }

    @Override
    public Stage stage() {
        return Stage.WRITING;
    }

    @Override
    public Effect prepare(Job job) {
        DraftRepository.Waiting waiting = drafts.of(job).stream()
                .findFirst()
                .orElseThrow(() -> CairnException.notFound("draft_not_found", "The job's input has been erased."));
        Optional<Embedding> embedding = indexer.embed(waiting.draft().claim());
        return () -> {
            drafts.remove(job);
            return NextStep.succeed(memoryIntake.admit(waiting.scopeRef(), waiting.draft(), embedding));
        };
    }
}
