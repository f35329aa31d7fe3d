package dev.cairn.store.jobs;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;

/** Counts a caller's jobs. */
@Singleton
public class JobCounts {
    private final Database database;

    JobCounts(Database database) {
        this.database = database;
    }

    /** The jobs at one stage, by status. */
    public record StageCounts(Stage stage, long queued, long running, long retrying, long failed) {
        public long unfinished() {
            return queued + running + retrying;
        }
    }

    /** Counts the jobs at each stage. Those that have succeeded, which are nearly all, are not read. */
    public List<StageCounts> byStage(Caller caller, Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select stage, count(*) filter (where status = 'queued') as queued,
                               count(*) filter (where status = 'running') as running,
                               count(*) filter (where status = 'retrying') as retrying,
                               count(*) filter (where status = 'failed') as failed
                        from jobs
                        where user_id = :user and space_id = any(:visibility)
                          and status in ('queued', 'running', 'retrying', 'failed')
                        group by stage order by stage
                        """)
                .bind("user", caller.userId())
                .bind("visibility", visibility)
                .mapTo(StageCounts.class)
                .list());
    }

    public long succeededInADay(Caller caller, Visibility visibility) {
        return database.one(Long.class, """
                        select count(*) from jobs
                        where user_id = ? and space_id = any(?) and status = 'succeeded'
                          and finished_at > now() - interval '24 hours'
                        """, caller.userId(), visibility);
    }
}
