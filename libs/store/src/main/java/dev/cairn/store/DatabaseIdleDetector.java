package dev.cairn.store;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether polling could find any work, so that an idle server need not query its database. There may be work for
 * a while after any replica has written, and whenever a job is due.
 */
@Singleton
public class DatabaseIdleDetector {
    /** Polling continues this long after a write, because a write can schedule work that starts a little later. */
    private static final Duration AFTER_WRITE = Duration.ofSeconds(20);

    private static final Duration BETWEEN_READS = Duration.ofSeconds(1);

    private final Database database;
    private final DatabaseMonitor monitor;
    private String snapshot = "";
    private Instant readAt = Instant.MIN;
    private Instant writtenAt = Instant.now();

    /**
     * The time when the first unfinished job is due. It is null after a write, until it is next read from the database.
     */
    private @Nullable Instant jobDueAt;

    DatabaseIdleDetector(Database database, DatabaseMonitor monitor) {
        this.database = database;
        this.monitor = monitor;
    }

    /**
     * Whether there may be work. It is also true while the database is unreachable, so that the caller hits and reports
     * the failure.
     */
    public synchronized boolean mayHaveWork() {
        Instant now = Instant.now();
        try {
            String latest = latestSnapshot(now);
            if (!latest.equals(snapshot)) {
                snapshot = latest;
                writtenAt = now;
                jobDueAt = null;
            }
            if (now.isBefore(writtenAt.plus(AFTER_WRITE))) {
                return true;
            }
            if (jobDueAt == null) {
                jobDueAt = untilJobIsDue().map(now::plus).orElse(Instant.MAX);
            }
            return !now.isBefore(jobDueAt);
        } catch (RuntimeException unreachable) {
            writtenAt = now;
            return true;
        }
    }

    private String latestSnapshot(Instant now) {
        String watched = monitor.snapshot();
        if (watched != null) {
            return watched;
        }
        if (now.isBefore(readAt.plus(BETWEEN_READS))) {
            return snapshot;
        }
        readAt = now;
        return database.one(String.class, DatabaseMonitor.SNAPSHOT);
    }

    /**
     * Returns the time until the next job is due. It is a duration, since this machine's clock may differ from the
     * database's.
     */
    private Optional<Duration> untilJobIsDue() {
        return database.find(
                        Long.class,
                        "select cast(extract(epoch from min(due_at) - now()) as bigint) from jobs where finished_at is null")
                .map(Duration::ofSeconds);
    }
}
