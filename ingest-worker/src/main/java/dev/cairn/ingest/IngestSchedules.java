package dev.cairn.ingest;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.cairn.domain.context.ConversationProgressHandler;
import dev.cairn.domain.distillation.DistillationBacklog;
import dev.cairn.domain.upkeep.IndexUpkeepService;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;

/** The ingest worker's periodic tasks. */
@Singleton
class IngestSchedules {
    private final DistillationBacklog backlog;
    private final ConversationProgressHandler followUps;
    private final IndexUpkeepService index;

    IngestSchedules(DistillationBacklog backlog, ConversationProgressHandler followUps, IndexUpkeepService index) {
        this.index = index;
        this.followUps = followUps;
        this.backlog = backlog;
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP, skipExecutionIf = SkipWhileIdle.class)
    void distilBacklog() {
        backlog.run();
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP, skipExecutionIf = SkipWhileIdle.class)
    void followUpConversations() {
        followUps.queueDue();
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP, skipExecutionIf = SkipWhileIdle.class)
    void fillVectors() {
        index.fillVectors();
    }

    @Scheduled(every = "3s", concurrentExecution = SKIP, skipExecutionIf = SkipWhileIdle.class)
    void maintainGraphs() {
        index.maintainGraphs();
    }

    @Scheduled(every = "3s", concurrentExecution = SKIP, skipExecutionIf = SkipWhileIdle.class)
    void maintainItems() {
        index.maintainItems();
    }
}
