package dev.cairn.store.jobs;

import dev.cairn.store.Database;
import dev.cairn.store.DiskSpace;
import jakarta.inject.Singleton;

/** Measures how much work is waiting, over all users. */
@Singleton
public class Backlog {
    private final Database database;

    Backlog(Database database) {
        this.database = database;
    }

    /** The age is that of the oldest unfinished job, from when it was accepted; 0 if there is none. */
    public record OfLane(long unfinished, double ageSeconds) {}

    /** Whether a worker on any replica has found the database's disk full, and not got past that yet. */
    public boolean waitsForDisk() {
        return database.one(
                Boolean.class,
                "select exists (select from jobs where finished_at is null and error ->> 'code' = ?)",
                DiskSpace.FULL);
    }

    public OfLane of(Lane lane) {
        return database.query(sql -> sql.select("""
                        select count(*), coalesce(extract(epoch from now() - min(created_at)), 0)
                        from jobs where lane = ? and finished_at is null
                        """, lane.label())
                .map((row, context) -> new OfLane(row.getLong(1), row.getDouble(2)))
                .one());
    }
}
