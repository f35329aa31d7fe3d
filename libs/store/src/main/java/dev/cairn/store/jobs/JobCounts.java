package dev.cairn.store.jobs;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.Database;
import dev.cairn.store.DiskSpace;
import jakarta.inject.Singleton;
import java.util.List;

/** Counts jobs, for the console, the status and the metrics. */
@Singleton
public class JobCounts {
    private final Database database;

    JobCounts(Database database) {
        this.database = database;
    }

    /** The number of jobs in each status at one stage. */
    public record StageCounts(Stage stage, long queued, long running, long retrying, long failed) {
        public long unfinished() {
            return queued + running + retrying;
        }
    }

    /** A lane's unfinished jobs, of all users. {@code ageSeconds} is how long ago the oldest was accepted, or 0. */
    public record LaneBacklog(long unfinished, double ageSeconds) {}

    /** Counts the caller's jobs at each stage. Succeeded jobs, which are nearly all of the table, are not read. */
    public List<StageCounts> byStage(Caller caller, Visibility visibility) {
        return database.list(StageCounts.class, """
                select stage, count(*) filter (where status = 'queued') as queued,
                       count(*) filter (where status = 'running') as running,
                       count(*) filter (where status = 'retrying') as retrying,
                       count(*) filter (where status = 'failed') as failed
                from jobs
                where user_id = ? and space_id = any(?) and status in ('queued', 'running', 'retrying', 'failed')
                group by stage order by stage
                """, caller.userId(), visibility);
    }

    public long succeededInADay(Caller caller, Visibility visibility) {
        return database.one(Long.class, """
                        select count(*) from jobs
                        where user_id = ? and space_id = any(?) and status = 'succeeded'
                          and finished_at > now() - interval '24 hours'
                        """, caller.userId(), visibility);
    }

    public LaneBacklog backlog(Lane lane) {
        return database.one(LaneBacklog.class, """
                select count(*) as unfinished, coalesce(extract(epoch from now() - min(created_at)), 0) as age_seconds
                from jobs where lane = ? and finished_at is null
                """, lane);
    }

    /** Whether any job is postponed because a worker found the database's disk full. */
    public boolean anyWaitsForDisk() {
        return database.one(
                Boolean.class,
                "select exists (select from jobs where finished_at is null and error ->> 'code' = ?)",
                DiskSpace.FULL);
    }
}
