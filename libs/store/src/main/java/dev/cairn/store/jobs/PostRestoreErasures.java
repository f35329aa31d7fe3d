package dev.cairn.store.jobs;

import dev.cairn.core.error.CairnException;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The jobs that `cairn restore` queues to erase again what a backup brought back. Nothing may be read until all have
 * succeeded. That holds for the whole server, because shared and published copies lie outside a job's own space.
 */
@Singleton
public class PostRestoreErasures {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    record Pending(UUID id, JobStatus status) {}

    private final Database database;
    private final AtomicBoolean retried = new AtomicBoolean();

    /**
     * True once none of these jobs was found pending or failed. It is never reset, because only a restore queues such
     * jobs, and a restore stops this process first.
     */
    private volatile boolean done;

    public PostRestoreErasures(Database database) {
        this.database = database;
    }

    boolean areDone() {
        return pending().isEmpty();
    }

    /** Throws unless all of these jobs have succeeded. A failed job is reported only once no other is unfinished. */
    public void requireDone() {
        List<Pending> pending = pending();
        if (pending.stream().anyMatch(job -> job.status() != JobStatus.FAILED)) {
            throw new CairnException(
                    CairnException.Kind.UNAVAILABLE,
                    "restoring",
                    "Cairn is erasing again what a restored backup brought back, and answers when that is done.",
                    RETRY_AFTER);
        }
        if (!pending.isEmpty()) {
            throw CairnException.unavailable(
                    "restore_failed",
                    "Cairn is closed, because it failed to erase again what a restored backup brought back."
                            + " Mend the cause that its log gives, and restart it to try again."
                            + " To open it with that text readable, an admin can send DELETE /api/v1/jobs/"
                            + pending.get(0).id() + ".");
        }
    }

    /**
     * Deletes one of these jobs that has failed, whichever user it belongs to. Returns false if there is no such job.
     */
    public boolean dismiss(String id) {
        return database.update(
                        "delete from jobs where order_key = 'restore' and status = 'failed' and cast(id as text) = ?",
                        id)
                > 0;
    }

    private List<Pending> pending() {
        if (done) {
            return List.of();
        }
        List<Pending> pending = read();
        done = pending.isEmpty();
        if (done || retried.getAndSet(true)) {
            return pending;
        }
        // Once after each start of the process, queue the failed jobs again. They restart from their first stage, since
        // a failed erasure may have deleted its record of what to erase.
        database.update("""
                update jobs set status = 'queued', stage = 'replaying', attempts = 0, error = null, due_at = now(),
                    finished_at = null, relayed = false
                where order_key = 'restore' and status = 'failed'
                """);
        return read();
    }

    private List<Pending> read() {
        return database.list(
                Pending.class,
                "select id, status from jobs where order_key = 'restore' and status <> 'succeeded' order by seq");
    }
}
