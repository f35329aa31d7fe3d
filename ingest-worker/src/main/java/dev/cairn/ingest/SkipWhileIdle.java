package dev.cairn.ingest;

import dev.cairn.store.DatabaseIdleDetector;
import io.quarkus.arc.Unremovable;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.ScheduledExecution;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Skips most runs of a scheduled method while the database is idle. The remaining runs pick up work that became due
 * without any write.
 */
@Singleton
@Unremovable
class SkipWhileIdle implements Scheduled.SkipPredicate {
    private static final int ONE_RUN_IN = 30;

    private final DatabaseIdleDetector activity;
    private final Map<String, Long> idleRuns = new ConcurrentHashMap<>();

    SkipWhileIdle(DatabaseIdleDetector activity) {
        this.activity = activity;
    }

    @Override
    public boolean test(ScheduledExecution execution) {
        return !activity.mayHaveWork()
                && idleRuns.merge(execution.getTrigger().getId(), 1L, Long::sum) % ONE_RUN_IN != 0;
    }
}
