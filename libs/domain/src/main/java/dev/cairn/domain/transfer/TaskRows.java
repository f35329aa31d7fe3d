package dev.cairn.domain.transfer;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.domain.tasks.Task;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ProjectItem;
import dev.cairn.formats.export.WorkspaceItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Projects, tasks and workspaces, on their way out and in. */
@Singleton
class TaskRows {
    private final Database database;

    TaskRows(Database database) {
        this.database = database;
    }

    void exportProjects(long spaceId, Consumer<ExportItem> out) {
        TablePager.items(
                database,
                """
                select p.*, p.shelf_id as position, h.scope,
                    array(select alias from project_aliases where shelf_id = p.shelf_id order by alias) as aliases
                from projects p join shelves h on h.id = p.shelf_id where p.space_id = ?
                """,
                spaceId,
                (row, context) -> new ProjectItem(
                        TablePager.scope(row),
                        row.getString("name"),
                        row.getBoolean("archived"),
                        TablePager.scopes(row, "aliases")),
                out);
    }

    void exportCheckpoints(long spaceId, boolean latestOnly, Consumer<ExportItem> out) {
        String query = """
                select c.*, c.id as position, t.parent_id, h.scope,
                    array(select %s from memories m where m.id = any(c.source_ids) and m.space_id = c.space_id order by m.id) as sources
                from task_checkpoints c join tasks t on t.id = c.task_id join shelves h on h.id = t.shelf_id
                where c.space_id = ? %s
                """.formatted(TablePager.ref("m"), latestOnly ? "and c.revision = t.revision" : "");
        TablePager.items(
                database,
                query,
                spaceId,
                (row, context) -> new CheckpointItem(
                        row.getString("task_id"),
                        TablePager.scope(row),
                        row.getString("parent_id"),
                        SqlTypes.labelled(row, "action", TaskAction.class),
                        SqlTypes.labelled(row, "status", TaskStatus.class),
                        Json.read(row.getString("progress"), TaskProgress.class),
                        SqlTypes.json(row, "repo", RepoState.class),
                        SqlTypes.strings(row, "sources"),
                        SqlTypes.instant(row, "created_at")),
                out);
    }

    /** The most recently used checkout stands for its repository. */
    void exportWorkspaces(long spaceId, Consumer<ExportItem> out) {
        TablePager.items(
                database,
                """
                select distinct on (w.shelf_id, w.remote, w.root_commit) w.*, w.id as position, h.scope
                from workspaces w join shelves h on h.id = w.shelf_id
                where w.space_id = ? and (w.remote is not null or w.root_commit is not null)
                order by w.shelf_id, w.remote, w.root_commit, w.used_at desc
                """,
                spaceId,
                (row, context) -> new WorkspaceItem(
                        TablePager.scope(row),
                        new RepoState(row.getString("remote"), row.getString("root_commit"), null, null),
                        row.getString("focus_task_id")),
                out);
    }

    /** The task that has this very checkpoint. An import keeps its time. */
    public Optional<String> holding(ScopeRef scopeRef, CheckpointItem checkpoint) {
        return database.query(sql -> sql.select("""
                        select t.id from tasks t join task_checkpoints c on c.task_id = t.id
                        where t.shelf_id = ? and c.created_at = ? and c.progress = ? limit 1
                        """, scopeRef, checkpoint.at(), Json.tree(checkpoint.progress()))
                .mapTo(String.class)
                .findOne());
    }

    public void setTime(Task task, Instant at) {
        database.execute(
                sql -> sql.execute("update task_checkpoints set created_at = ? where id = ?", at, task.checkpointId()));
    }
}
