package dev.cairn.domain.status;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.llm.WaitingPromptRepository;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.jobs.JobRepository;
import jakarta.inject.Singleton;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** Counts the data and the unfinished jobs in the visible spaces. */
@Singleton
public class SpaceCountRepository {
    private final Database database;

    SpaceCountRepository(Database database) {
        this.database = database;
    }

    /**
     * The numbers of queued, running, retrying and failed jobs. {@code oldestSeconds} is the age of the oldest
     * unfinished job, not counting jobs that wait for a user's own LLM.
     */
    public record Backlog(
            long queued,
            long running,
            long retrying,
            long failed,
            @Nullable Long oldestSeconds,
            @Nested ArrivedBy arrivedBy) {}

    /**
     * Counts jobs by how a worker found them: through a message ({@code broker}), by polling the job table ({@code
     * poll}), or straight after finishing another job ({@code backlog}).
     */
    public record ArrivedBy(long broker, long poll, long backlog) {}

    /**
     * Returns the version of the pgvector library on the database server. It reads {@code default_version}, because the
     * version recorded by {@code CREATE EXTENSION} stays the same when the library is upgraded.
     */
    String pgvectorVersion() {
        return database.find(String.class, "select default_version from pg_available_extensions where name = 'vector'")
                .orElse("");
    }

    public SpaceCounts counts(Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select * from
                            (select count(*) as scopes from shelves where %s) h,
                            (select count(*) as sessions, coalesce(sum(turn_count), 0) as turns
                             from sessions where %s) s,
                            (select count(*) filter (where status = 'active') as memories,
                                    count(*) filter (where status = 'candidate') as candidates,
                                    count(*) filter (where status = 'archived') as archived,
                                    count(*) filter (where status = 'deleted') as deleted
                             from memories where %s and not derived) m
                        """.formatted(
                                VisibilitySql.scopeRefs("shelves"),
                                VisibilitySql.rows("sessions"),
                                VisibilitySql.rows("memories")))
                .bind("visibility", visibility)
                .mapTo(SpaceCounts.class)
                .one());
    }

    /** Counts the jobs that the caller may list. */
    public Backlog backlog(Caller caller, Visibility visibility) {
        return database.query(
                sql -> JobRepository.own(sql, caller, visibility, """
                        select count(*) filter (where status = 'queued') as queued,
                               count(*) filter (where status = 'running') as running,
                               count(*) filter (where status = 'retrying') as retrying,
                               count(*) filter (where status = 'failed') as failed,
                               extract(epoch from now() - min(created_at) filter (where finished_at is null and %s))::bigint
                                   as oldest_seconds,
                               count(*) filter (where arrived_by = 'broker') as broker,
                               count(*) filter (where arrived_by = 'poll') as poll,
                               count(*) filter (where arrived_by = 'backlog') as backlog
                        from jobs where %%s
                        """.formatted(WaitingPromptRepository.NOT_WAITING))
                        .mapTo(Backlog.class)
                        .one());
    }
}
