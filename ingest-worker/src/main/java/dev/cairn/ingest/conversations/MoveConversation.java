package dev.cairn.ingest.conversations;

import dev.cairn.store.archive.ConversationJob;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.task.Attributions;
import jakarta.inject.Singleton;
import java.util.Map;

/** Moves a session to its project. As a job, it takes its turn among those that index the session, and races none. */
@Singleton
class MoveConversation implements JobHandler {

    private final Attributions attributions;

    MoveConversation(Attributions attributions) {
        this.attributions = attributions;
    }

    @Override
    public Stage stage() {
        return Stage.MOVING;
    }

    @Override
    public Effect prepare(Job job) {
        return () -> {
            attributions.move(job.input(ConversationJob.class).session());
            return Next.advance(Stage.INDEXING, Map.of());
        };
    }
}
