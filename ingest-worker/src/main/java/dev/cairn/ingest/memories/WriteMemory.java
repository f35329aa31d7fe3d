package dev.cairn.ingest.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.memory.intake.Intake;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.memory.Drafts;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Takes a directly written memory through the gate and the reconcile rules. */
@Singleton
class WriteMemory implements JobHandler {
    private final Drafts drafts;
    private final MemoryIndexer indexer;
    private final Intake intake;

    WriteMemory(Drafts drafts, MemoryIndexer indexer, Intake intake) {
        this.drafts = drafts;
        this.indexer = indexer;
        this.intake = intake;
    }

    @Override
    public Stage stage() {
        return Stage.WRITING;
    }

    @Override
    public Effect prepare(Job job) {
        Drafts.Waiting waiting = drafts.of(job).stream()
                .findFirst()
                .orElseThrow(() -> CairnException.notFound("draft_not_found", "The job's input has been erased."));
        Optional<Embedding> embedding = indexer.embed(waiting.draft().claim());
        return () -> {
            drafts.remove(job);
            return Next.succeed(intake.admit(waiting.shelf(), waiting.draft(), embedding));
        };
    }
}
