package dev.cairn.evolve;

import dev.cairn.domain.conversations.RetentionService;
import dev.cairn.domain.evolve.EvolveRunScheduler;
import dev.cairn.domain.upkeep.UpkeepService;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;

/** Schedules the evolve worker's periodic tasks: evolve runs, retention and upkeep. */
@Singleton
class EvolveSchedules {
    private final EvolveRunScheduler evolve;
    private final RetentionService retention;
    private final UpkeepService upkeepService;

    EvolveSchedules(EvolveRunScheduler evolve, RetentionService retention, UpkeepService upkeepService) {
        this.evolve = evolve;
        this.retention = retention;
        this.upkeepService = upkeepService;
    }

    @Scheduled(every = "${cairn.evolve.every:10m}", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void queueRuns() {
        evolve.run();
    }

    /**
     * Purges the turns that are past their retention period. This runs less often than the other upkeep, because each
     * job that is running in a purged space must repeat its current step.
     */
    @Scheduled(every = "${cairn.retention.every:1h}", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void purgeOldTurns() {
        retention.sweepAll();
    }

    @Scheduled(every = "${cairn.upkeep.every:60s}", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void tidyUp() {
        upkeepService.run();
    }
}
