package dev.cairn.store.memory;

import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;

/** Stores each {@link Draft} (a memory that was accepted but is not written yet) until the job that writes it runs. */
@Singleton
public class DraftRepository {
    private final Database database;

    DraftRepository(Database database) {
        this.database = database;
    }

    /** A draft that waits for its job, with the scope that it is to be stored in. */
    public record PendingDraft(ScopeRef scopeRef, Draft draft) {}

    public void add(Job job, ScopeRef scopeRef, Draft draft) {
        database.update(
                "insert into drafts (space_id, shelf_id, job_id, body) values (?, ?, ?, ?)",
                scopeRef.spaceId(),
                scopeRef,
                job.id(),
                Json.tree(draft));
    }

    /** Returns the job's drafts in the order that they were added. */
    public List<PendingDraft> of(Job job) {
        return database.query(sql -> sql.select(
                        "select d.*, s.scope from drafts d join shelves s on s.id = d.shelf_id where job_id = ? order by d.id",
                        job.id())
                .map((row, context) ->
                        new PendingDraft(SqlTypes.scopeRef(row), Json.read(row.getString("body"), Draft.class)))
                .list());
    }

    public void remove(Job job) {
        database.update("delete from drafts where job_id = ?", job.id());
    }
}
