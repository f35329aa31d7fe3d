package dev.cairn.store.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Queues, reads, retries and prunes jobs. A caller sees their own jobs, in the spaces that they can still see. */
@Singleton
public class Jobs {
    private static final String OWN = " user_id = :user and space_id = any(:visibility) ";

    private final Database database;

    Jobs(Database database) {
        this.database = database;
    }

    public Job enqueue(long spaceId, long userId, Work work) {
        return database.query(sql -> sql.createQuery("""
                        insert into jobs (space_id, user_id, kind, lane, stage, order_key, priority, input)
                        values (:space, :user, :kind, :lane, :stage, :orderKey, :priority, :input) returning *
                        """)
                .bind("space", spaceId)
                .bind("user", userId)
                .bind("kind", work.kind())
                .bind("lane", work.stage().lane())
                .bind("stage", work.stage())
                .bind("orderKey", work.orderKey())
                .bind("priority", work.priority())
                .bind("input", Json.tree(work.input()))
                .map(Jobs::job)
                .one());
    }

    public Optional<Job> find(Caller caller, UUID id) {
        return database.query(sql -> sql.createQuery("select * from jobs where id = :id and" + OWN)
                .bind("id", id)
                .bind("user", caller.userId())
                .bind("visibility", caller.visibility())
                .map(Jobs::job)
                .findOne());
    }

    /** Newest first. */
    public Page<Job> list(long userId, Visibility visibility, @Nullable JobStatus status, PageRequest page) {
        List<Job> rows = database.query(sql -> sql.createQuery("select * from jobs where" + OWN
                        + "and status = coalesce(:status, status) and seq < :before order by seq desc limit :limit")
                .bind("user", userId)
                .bind("visibility", visibility)
                .bind("status", status == null ? null : status.label())
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .map(Jobs::job)
                .list());
        return Page.of(rows, page.limit(), Job::seq);
    }

    /** Which of these jobs have ended, whoever they belong to. */
    public List<UUID> finishedAmong(Collection<UUID> ids) {
        return database.query(
                sql -> sql.createQuery("select id from jobs where id = any(:ids) and finished_at is not null")
                        .bindArray("ids", UUID.class, ids)
                        .mapTo(UUID.class)
                        .list());
    }

    public long unfinished(long userId) {
        return database.query(sql -> sql.createQuery(
                        "select count(*) from jobs where lane = any(:lanes) and user_id = :user and finished_at is null")
                .bindArray(
                        "lanes",
                        String.class,
                        List.of(Lane.values()).stream().map(Lane::label).toList())
                .bind("user", userId)
                .mapTo(Long.class)
                .one());
    }

    /** Queues a failed job again, at the stage where it failed; empty if it has not failed. */
    public Optional<Job> retry(Job job) {
        return database.query(sql -> sql.select("""
                        update jobs
                        set status = 'queued', attempts = 0, error = null, due_at = now(), finished_at = null, relayed = false
                        where id = ? and status = 'failed' returning *
                        """, job.id()).map(Jobs::job).findOne());
    }

    /**
     * Deletes up to {@code limit} jobs that ended more than {@code age} ago, and says how many. A failed job whose work
     * nothing else would take up again stays, because its input was acknowledged.
     */
    public int prune(Duration age, int limit) {
        return database.query(sql -> sql.execute("""
                delete from jobs where id in (
                    select id from jobs
                    where finished_at < now() - make_interval(secs => ?) and (status = 'succeeded' or lane <> 'fast')
                    limit ? for update skip locked)
                """, age.toSeconds(), limit));
    }

    static Job job(ResultSet row, StatementContext context) throws SQLException {
        return new Job(
                row.getObject("id", UUID.class),
                row.getLong("seq"),
                row.getLong("space_id"),
                row.getLong("user_id"),
                row.getString("kind"),
                SqlTypes.labelled(row, "stage", Stage.class),
                SqlTypes.labelled(row, "status", JobStatus.class),
                Objects.requireNonNull(SqlTypes.json(row, "input", JsonNode.class)),
                SqlTypes.json(row, "result", JsonNode.class),
                SqlTypes.json(row, "error", Job.Cause.class),
                row.getInt("attempts"),
                SqlTypes.instant(row, "created_at"),
                SqlTypes.optionalInstant(row, "finished_at"));
    }
}
