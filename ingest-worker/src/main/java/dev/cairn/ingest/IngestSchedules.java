package dev.cairn.ingest;

import dev.cairn.domain.context.FollowUpHandler;
import dev.cairn.domain.distillation.DistillationBacklog;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;

/** What the ingest worker does by the clock. */
@Singleton
class IngestSchedules {
    private final DistillationBacklog backlog;
    private final FollowUpHandler followUps;

    IngestSchedules(DistillationBacklog backlog, FollowUpHandler followUps) {
        this.followUps = followUps;
        this.backlog = backlog;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void distilBacklog() {
        backlog.run();
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void followUpConversations() {
        followUps.queueDue();
    }
}
