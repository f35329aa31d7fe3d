package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Stores tasks and their checkpoints, which are append-only. Writes need the project's lock. */
@Singleton
public class TaskRepository {

    private static final String SELECT = "select" + ProjectRepository.COLUMNS + """
            , t.id, t.seq, t.parent_id, c.id as checkpoint_id, c.revision, c.action, c.status, c.progress, c.repo,
                c.source_ids as sources, c.created_at as updated_at, u.name as author
            from tasks t
            join task_checkpoints c on c.task_id = t.id
            join projects p on p.shelf_id = t.shelf_id
            join shelves h on h.id = t.shelf_id
            left join users u on u.id = c.author_id
            where %s and
            """.formatted(VisibilitySql.rows("t"));
    private static final String LATEST = "c.revision = t.revision and ";

    private final SecureRandom random = new SecureRandom();
    private final Database database;
    private final SpaceHashKeyRepository keys;

    TaskRepository(Database database, SpaceHashKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    public Optional<Task> find(Visibility visibility, String id) {
        return first(visibility, LATEST + "t.id = :id", query -> query.bind("id", id));
    }

    public Optional<Task> atRevision(Visibility visibility, String id, int revision) {
        return first(
                visibility,
                "t.id = :id and c.revision = :revision",
                query -> query.bind("id", id).bind("revision", revision));
    }

    public Optional<Task> atCheckpoint(Visibility visibility, long checkpointId) {
        return first(visibility, "c.id = :id", query -> query.bind("id", checkpointId));
    }

    /** Finds the task that has or once had this objective, preferring an unfinished task. */
    public Optional<Task> withObjective(Project project, String objective) {
        return first(
                Visibility.ofSpace(project.spaceId()),
                LATEST + """
                        t.shelf_id = :shelf and t.id in (select task_id from task_checkpoints where objective_hash = :hash)
                        order by t.status in ('completed', 'cancelled'), t.seq desc limit 1
                        """,
                query -> query.bind("shelf", project.scopeRef()).bind("hash", objectiveHash(project, objective)));
    }

    /** Lists the projects' unfinished tasks, the most recently updated first. */
    public List<Task> unfinished(Visibility visibility, List<Project> projects) {
        return select(
                visibility,
                LATEST + "t.shelf_id = any(:shelves) and t.status in ('open', 'paused', 'blocked') order by c.id desc",
                query -> query.bind(
                        "shelves",
                        projects.stream()
                                .mapToLong(project -> project.scopeRef().id())
                                .toArray()));
    }

    /** Lists tasks, newest first. A null scope or status matches any. */
    public Page<Task> list(
            Visibility visibility, @Nullable Scope scope, @Nullable TaskStatus status, PageRequest page) {
        List<Task> rows = select(
                visibility,
                LATEST + """
                        h.scope = coalesce(:scope, h.scope) and t.status = coalesce(:status, t.status) and t.seq < :before
                        order by t.seq desc limit :limit
                        """,
                query -> query.bind("scope", scope)
                        .bind("status", status)
                        .bind("before", page.before())
                        .bind("limit", page.limit() + 1));
        return Page.of(rows, page.limit(), Task::seq);
    }

    /** Lists the task's state at each of its checkpoints, oldest first. */
    public Page<Task> history(Visibility visibility, String id, PageRequest page) {
        List<Task> rows = select(
                visibility,
                "t.id = :id and c.revision > :after order by c.revision limit :limit",
                query -> query.bind("id", id).bind("after", page.after()).bind("limit", page.limit() + 1));
        return Page.of(rows, page.limit(), Task::revision);
    }

    public Task create(Project project, @Nullable String parentId, Task.State state, long authorId) {
        String id = "ws_" + HexFormat.of().toHexDigits(random.nextLong());
        database.update(
                "insert into tasks (id, space_id, shelf_id, parent_id, revision, status) values (?, ?, ?, ?, 0, 'open')",
                id,
                project.spaceId(),
                project.scopeRef(),
                parentId);
        return write(project, id, 1, state, authorId);
    }

    /**
     * Adds the task's next checkpoint. Even without the lock, a unique key prevents two checkpoints with the same
     * revision.
     */
    public Task advance(Task task, Task.State state, long authorId) {
        return write(task.project(), task.id(), task.revision() + 1, state, authorId);
    }

    private Task write(Project project, String id, int revision, Task.State state, long authorId) {
        database.execute(sql -> sql.createUpdate("""
                        with moved as (update tasks set revision = :revision, status = :status where id = :task)
                        insert into task_checkpoints
                            (space_id, task_id, revision, action, status, progress, objective_hash, repo, source_ids, author_id)
                        values (:space, :task, :revision, :action, :status, :progress, :hash, cast(:repo as jsonb), :sources, :author)
                        """)
                .bind("space", project.spaceId())
                .bind("task", id)
                .bind("revision", revision)
                .bind("action", state.action())
                .bind("status", state.status())
                .bind("progress", Json.tree(state.progress()))
                .bind("hash", objectiveHash(project, state.progress().objective()))
                .bind("repo", state.repo() == null ? null : Json.write(state.repo()))
                .bind(
                        "sources",
                        state.sources().stream().mapToLong(MemoryId::value).toArray())
                .bind("author", authorId)
                .execute());
        return find(Visibility.ofSpace(project.spaceId()), id).orElseThrow();
    }

    private byte[] objectiveHash(Project project, String objective) {
        return keys.hash(project.spaceId())
                .of("objective", objective.toLowerCase(Locale.ROOT).replaceAll("(?U)\\s++", ""));
    }

    private Optional<Task> first(Visibility visibility, String condition, UnaryOperator<Query> values) {
        return select(visibility, condition, values).stream().findFirst();
    }

    private List<Task> select(Visibility visibility, String condition, UnaryOperator<Query> values) {
        return database.query(sql -> values.apply(sql.createQuery(SELECT + condition))
                .bind("visibility", visibility)
                .mapTo(Task.class)
                .list());
    }
}
