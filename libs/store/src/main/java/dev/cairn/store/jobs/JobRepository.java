package dev.cairn.store.jobs;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Queues, reads, retries and prunes jobs. A caller sees their own jobs, in the spaces that they can still see. */
@Singleton
public class JobRepository {
    private static final String OWN = """
            user_id = :user and space_id = any(:visibility) and (:anyToken or token_id = :token)
            and (cast(:binding as uuid) is null or binding = cast(:binding as uuid))""";

    private final Database database;

    JobRepository(Database database) {
        this.database = database;
    }

    public Job enqueue(long spaceId, long userId, NewJob work) {
        return enqueue(spaceId, userId, null, work);
    }

    /** Queues a job. {@code tokenId} is null for work that no request asked for. */
    public Job enqueue(long spaceId, long userId, @Nullable Long tokenId, NewJob work) {
        return enqueue(spaceId, userId, tokenId, null, work);
    }

    /**
     * Queues a job. {@code binding} identifies the scope that the request was restricted to, if any: see
     * {@link Caller#binding}.
     */
    public Job enqueue(long spaceId, long userId, @Nullable Long tokenId, @Nullable UUID binding, NewJob work) {
        return database.query(sql -> sql.createQuery("""
                        insert into jobs (space_id, user_id, token_id, binding, kind, lane, stage, order_key, priority, input, trace_id)
                        values (:space, :user, :token, cast(:binding as uuid), :kind, :lane, :stage, :orderKey, :priority, :input, :trace)
                        returning *
                        """)
                .bind("space", spaceId)
                .bind("user", userId)
                .bind("token", tokenId)
                .bind("binding", binding)
                .bind("kind", work.kind())
                .bind("lane", work.stage().lane())
                .bind("stage", work.stage())
                .bind("orderKey", work.orderKey())
                .bind("priority", JobPriority.of(work))
                .bind("trace", TraceId.current().id())
                .bind("input", Json.tree(work.input()))
                .mapTo(Job.class)
                .one());
    }

    public Optional<Job> find(Caller caller, UUID id) {
        return database.query(sql -> own(sql, caller, caller.visibility(), "select * from jobs where id = :id and %s")
                .bind("id", id)
                .mapTo(Job.class)
                .findOne());
    }

    /** Lists the caller's jobs, newest first. */
    public Page<Job> list(Caller caller, Visibility visibility, @Nullable JobStatus status, PageRequest page) {
        // Each space and status is read from its own index range, so that a page is found without a long scan.
        Stream<JobStatus> statuses = status == null ? Stream.of(JobStatus.values()) : Stream.of(status);
        List<Job> rows = database.query(sql -> own(sql, caller, visibility, """
                        select j.* from unnest(cast(:visibility as bigint[])) as wanted_space, unnest(:statuses) as wanted_status,
                        lateral (select * from jobs
                                 where %s and space_id = wanted_space and status = wanted_status and seq < :before
                                 order by seq desc limit :limit) j
                        order by seq desc limit :limit
                        """)
                .bindArray(
                        "statuses", String.class, statuses.map(JobStatus::label).toList())
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .mapTo(Job.class)
                .list());
        return Page.of(rows, page.limit(), Job::seq);
    }

    /** Returns the ids of the jobs among these that have finished, whichever user they belong to. */
    public List<UUID> finishedAmong(Collection<UUID> ids) {
        return database.query(
                sql -> sql.createQuery("select id from jobs where id = any(:ids) and finished_at is not null")
                        .bindArray("ids", UUID.class, ids)
                        .mapTo(UUID.class)
                        .list());
    }

    /** Counts a user's unfinished jobs. The query names every lane so that it can use the index, which starts with the lane. */
    public long unfinished(long userId) {
        String[] lanes = Stream.of(Lane.values()).map(Lane::label).toArray(String[]::new);
        return database.one(
                Long.class,
                "select count(*) from jobs where lane = any(?) and user_id = ? and finished_at is null",
                lanes,
                userId);
    }

    /** Queues a failed job again at the stage where it failed. Returns empty if the job has not failed. */
    public Optional<Job> retry(Job job) {
        return database.find(Job.class, """
                        update jobs
                        set status = 'queued', attempts = 0, error = null, due_at = now(), finished_at = null, relayed = false
                        where id = ? and status = 'failed' returning *
                        """, job.id());
    }

    /** Deletes a failed job with its input. Returns false if the job has not failed. */
    public boolean dismiss(Job job) {
        return database.update("delete from jobs where id = ? and status = 'failed'", job.id()) > 0;
    }

    /**
     * Deletes up to {@code limit} jobs that finished more than {@code age} ago, and returns their number. Failed jobs
     * of the fast lane are kept for a retry, because the caller was told that the write was accepted. The exception is
     * a failed erasure that no longer stores what to erase, unless a restore queued it.
     */
    public int prune(Duration age, int limit) {
        return database.update("""
                delete from jobs where id in (
                    select id from jobs
                    where finished_at < now() - make_interval(secs => ?) and (status = 'succeeded' or lane <> 'fast'
                        or stage = 'erasing' and order_key is distinct from 'restore'
                            and id not in (select job_id from erasure_orders))
                    limit ? for update skip locked)
                """, age.toSeconds(), limit);
    }

    /**
     * Replaces {@code %s} in the query with the condition for the caller's jobs. Jobs cannot be filtered by scope, so a
     * token that is limited to some scopes sees only the jobs that it queued. Likewise, a request that is restricted to
     * one scope ({@link Caller#binding}) sees only the jobs of requests with the same restriction.
     */
    public static Query own(Handle sql, Caller caller, Visibility visibility, String query) {
        return sql.createQuery(query.replace("%s", OWN))
                .bind("user", caller.userId())
                .bind("visibility", visibility.ignoringScopes())
                .bind("anyToken", visibility.scopes().isEmpty())
                .bind("token", caller.tokenId())
                .bind("binding", caller.binding());
    }
}
