package dev.cairn.domain.conversations;

import dev.cairn.domain.tasks.SessionProjectRepository;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.Map;

/**
 * Moves a session that was sent with the scope {@code auto} to the project that it has since been assigned to. This is
 * a job so that it runs in order with the jobs that index the session.
 */
@Singleton
class MoveConversationHandler implements JobHandler {

    private final SessionProjectRepository attributions;

    MoveConversationHandler(SessionProjectRepository attributions) {
        this.attributions = attributions;
    }

    @Override
    public Stage stage() {
        return Stage.MOVING;
    }

    @Override
    public Effect prepare(Job job) {
        return () -> {
            attributions.move(job.input(ConversationJobInput.class).session());
            return NextStep.advance(Stage.INDEXING, Map.of());
        };
    }
}
