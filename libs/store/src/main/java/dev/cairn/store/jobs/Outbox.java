package dev.cairn.store.jobs;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.mapper.Nested;

/** Holds the jobs whose ids have not been sent to Kafka yet. */
@Singleton
public class Outbox {
    private final Database database;

    Outbox(Database database) {
        this.database = database;
    }

    /** A job id and the lane whose topic it goes to. */
    public record Entry(
            UUID jobId, Lane lane, @Nested("trace") TraceId trace) {}

    /**
     * Returns up to {@code limit} unsent jobs, and marks them as sent at once, so each is sent at most once. If the
     * message is lost, the workers find the job by polling.
     */
    public List<Entry> take(int limit) {
        return database.list(Entry.class, """
                update jobs set relayed = true
                where id in (select id from jobs where not relayed order by seq limit ? for no key update skip locked)
                returning id as job_id, lane, trace_id
                """, limit);
    }
}
