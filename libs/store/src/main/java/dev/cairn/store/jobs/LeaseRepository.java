package dev.cairn.store.jobs;

import dev.cairn.core.json.Json;
import dev.cairn.store.Database;
import dev.cairn.store.DatabaseIdleDetector;
import dev.cairn.store.DiskSpace;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.mapper.Nested;

/**
 * Claims jobs under leases that expire by the database's clock. Each claim raises a counter, so a commit under an older
 * lease is refused.
 */
@Singleton
public class LeaseRepository {
    private static final Job.Cause INTERRUPTED =
            new Job.Cause("worker_lost", "A worker stopped while it ran this job.");

    /**
     * The leases that this process has taken and not yet committed. If it claims such a job again after the lease
     * expired, that does not count as a worker's death, since this process is still alive.
     */
    private final Set<String> own = ConcurrentHashMap.newKeySet();

    private final Database database;
    private final DiskSpace disk;
    private final DatabaseIdleDetector activity;
    private final PostRestoreErasures restored;

    LeaseRepository(Database database, DiskSpace disk, DatabaseIdleDetector activity, PostRestoreErasures restored) {
        this.restored = restored;
        this.activity = activity;
        this.disk = disk;
        this.database = database;
    }

    /**
     * The right to run a job. {@code deaths} and {@code diedAlone} are stored in the job's error column, so any
     * committed step clears them, and so does a retry.
     *
     * @param fence the job's claim counter when this lease was taken
     * @param erasureCounter the space's count of erasures when the job was claimed. If it has changed by the commit,
     *     the step is run again, because it may have read text that is now erased.
     * @param deaths how many workers have died during this step
     * @param diedAlone whether one of those workers was running no other job
     */
    public record Lease(@Nested Job job, long fence, long erasureCounter, int deaths, boolean diedAlone) {
        private String name() {
            return job.id() + "/" + fence;
        }
    }

    /** Returns false while no job can be due, so that workers need not poll. */
    boolean mayHaveWork() {
        return activity.mayHaveWork();
    }

    /**
     * Claims a due job of the user with the lowest id above {@code afterUser} who has one, taking that user's most
     * urgent and then oldest job. A running job whose lease has expired counts as due.
     */
    public Optional<Lease> claim(Lane lane, long afterUser, Duration term, WakeReason arrival) {
        return claim(lane, afterUser, term, arrival, "order by user_id, priority, seq");
    }

    /** Claims only work of this {@link JobPriority} or a more urgent one, newest first, so that it skips any backlog. */
    public Optional<Lease> claimFresh(Lane lane, int priority, long afterUser, Duration term, WakeReason arrival) {
        return claim(
                lane,
                afterUser,
                term,
                arrival,
                "and priority <= " + priority + " order by user_id, priority, seq desc");
    }

    private Optional<Lease> claim(Lane lane, long afterUser, Duration term, WakeReason arrival, String choice) {
        // Claim nothing while the disk is nearly full. After a backup is restored, only the fast lane runs until
        // earlier erasures have been repeated, because the other lanes could send erased text to an LLM or a webhook.
        if (disk.isLow() || (lane != Lane.FAST && !restored.areDone())) {
            return Optional.empty();
        }
        Optional<Lease> claimed = database.query(sql -> sql.createQuery("""
                        update jobs
                        set status = 'running', fence = fence + 1, attempts = attempts + 1,
                            due_at = now() + make_interval(secs => :term), arrived_by = coalesce(arrived_by, :arrival),
                            error = case when status <> 'running' then error
                                when id || '/' || fence = any(:own) then error - 'alone'
                                else cast(:interrupted as jsonb) || jsonb_build_object(
                                    'deaths', coalesce((error ->> 'deaths')::int, 0) + 1, 'alone', error -> 'alone') end
                        where id = (
                            select id from jobs j
                            where lane = :lane and user_id > :user and finished_at is null and due_at <= now()
                              and not exists (
                                  select from jobs earlier
                                  where earlier.order_key = j.order_key and earlier.lane = j.lane
                                    and earlier.seq < j.seq and earlier.finished_at is null)
                            %s
                            limit 1 for update skip locked)
                        returning *, (select erasure_counter from spaces where id = space_id),
                            (error ->> 'deaths')::int as deaths, (error ->> 'alone')::boolean as died_alone
                        """.formatted(choice))
                .bind("term", seconds(term))
                .bind("arrival", arrival)
                .bind("lane", lane)
                .bind("user", afterUser)
                .bindArray("own", String.class, List.copyOf(own))
                .bind("interrupted", Json.write(INTERRUPTED))
                .mapTo(Lease.class)
                .findOne());
        claimed.ifPresent(lease -> own.add(lease.name()));
        return claimed;
    }

    /** Notes that the worker runs only this job, so that the job is to blame if the worker dies. */
    public void markAlone(Lease lease) {
        database.update(
                "update jobs set error = error || jsonb_build_object('alone', true) where id = ? and fence = ?",
                lease.job().id(),
                lease.fence());
    }

    /**
     * Extends a lease that is still held. If the job's row is locked, as during its commit, it is skipped, since no
     * other worker can claim a locked job.
     */
    public void renew(Lease lease, Duration term) {
        database.update("""
                update jobs set due_at = now() + make_interval(secs => ?)
                where id = (select id from jobs where id = ? and fence = ? and status = 'running' for no key update skip locked)
                """, seconds(term), lease.job().id(), lease.fence());
    }

    /**
     * Commits the effect together with the job's next state. Returns false, and changes nothing, if the lease was lost.
     */
    public boolean commit(Lease lease, JobHandler.Effect effect) {
        boolean committed = database.inTransaction(() -> {
            Optional<Long> erasureCounter =
                    database.find(Long.class, """
                            select s.erasure_counter from jobs j join spaces s on s.id = j.space_id
                            where j.id = ? and j.fence = ? and j.status = 'running'
                            for share of s for no key update of j
                            """, lease.job().id(), lease.fence());
            erasureCounter.ifPresent(counter ->
                    move(lease.job(), counter == lease.erasureCounter() ? effect.commit() : NextStep.again(null)));
            return erasureCounter.isPresent();
        });
        own.remove(lease.name());
        return committed;
    }

    private void move(Job job, NextStep next) {
        Stage stage = next.stage() == null ? job.stage() : next.stage();
        database.execute(sql -> sql.createUpdate("""
                        update jobs
                        set status = :status, stage = :stage, lane = :lane, relayed = relayed and lane = :lane,
                            result = coalesce(cast(:result as jsonb), result), error = cast(:error as jsonb),
                            attempts = case when :status = 'queued' then 0 else attempts end,
                            due_at = now() + make_interval(secs => :delay),
                            finished_at = case when :finished then clock_timestamp() end
                        where id = :id
                        """)
                .bind("status", next.status())
                .bind("stage", stage)
                .bind("lane", stage.lane())
                .bind("result", next.result() == null ? null : Json.write(next.result()))
                .bind("error", next.cause() == null ? null : Json.write(next.cause()))
                .bind("delay", seconds(next.delay()))
                .bind("finished", next.status().isFinished())
                .bind("id", job.id())
                .execute());
    }

    private static double seconds(Duration duration) {
        return duration.toMillis() / 1000.0;
    }
}
