package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * Stores bindings, which link a workspace (a working folder on a device) to a project. A binding's focus is the task
 * that the workspace is working on. To write, the caller must hold the project's lock.
 */
@Singleton
class WorkspaceRepository {

    private final Database database;
    private final SpaceHashKeyRepository keys;

    WorkspaceRepository(Database database, SpaceHashKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    /** Finds the bindings of exactly this folder on this device. */
    List<WorkspaceBinding> at(Visibility visibility, WorkspaceRef workspace) {
        List<String> fingerprints = visibility.spaces().stream()
                .map(space -> HexFormat.of().formatHex(fingerprint(space.id(), workspace)))
                .toList();
        return select(
                visibility,
                "w.fingerprint = any(array(select decode(hex, 'hex') from unnest(:fingerprints) hex))",
                query -> query.bindArray("fingerprints", String.class, fingerprints));
    }

    /** Finds the bindings of every checkout of the repository, on any device. */
    List<WorkspaceBinding> ofRepository(Visibility visibility, RepoState repo) {
        return select(
                visibility,
                "(w.remote = :remote or w.root_commit = :root)",
                query -> query.bind("remote", repo.remote()).bind("root", repo.rootCommit()));
    }

    List<WorkspaceBinding> of(Project project) {
        return select(
                Visibility.ofSpace(project.spaceId()),
                "w.shelf_id = :shelf",
                query -> query.bind("shelf", project.scopeRef()));
    }

    /**
     * Finds the bindings that have a focused task and were last used by this user. Archived projects are left out. A
     * null scope means every scope.
     */
    List<WorkspaceBinding> focusedBy(Visibility visibility, long userId, @Nullable Scope scope) {
        return select(
                visibility,
                "w.used_by = :user and w.focus_task_id is not null and not p.archived"
                        + " and h.scope = coalesce(:scope, h.scope)",
                query -> query.bind("user", userId).bind("scope", scope));
    }

    /** Binds the workspace to the project, with {@code firstFocus} as its focus. If it is bound already, records that it was used. */
    WorkspaceBinding bind(Project project, WorkspaceRef workspace, long userId, @Nullable String firstFocus) {
        RepoState repo = workspace.repo();
        long id = database.query(sql -> sql.createQuery("""
                        insert into workspaces as w
                            (space_id, shelf_id, fingerprint, remote, root_commit, focus_task_id, used_by)
                        values (:space, :shelf, :fingerprint, :remote, :root, :focus, :user)
                        on conflict (fingerprint, shelf_id) do update
                        set remote = coalesce(excluded.remote, w.remote),
                            root_commit = coalesce(excluded.root_commit, w.root_commit),
                            used_by = excluded.used_by, used_at = excluded.used_at
                        returning id
                        """)
                .bind("space", project.spaceId())
                .bind("shelf", project.scopeRef())
                .bind("fingerprint", fingerprint(project.spaceId(), workspace))
                .bind("remote", repo == null ? null : repo.remote())
                .bind("root", repo == null ? null : repo.rootCommit())
                .bind("focus", firstFocus)
                .bind("user", userId)
                .mapTo(Long.class)
                .one());
        return byId(project, id);
    }

    boolean unbind(Project project, long id) {
        return database.update("delete from workspaces where shelf_id = ? and id = ?", project.scopeRef(), id) > 0;
    }

    /** Sets or clears the workspace's focused task. The focus revision rises only if the focus changes. */
    WorkspaceBinding focus(WorkspaceBinding binding, @Nullable String taskId) {
        database.update("""
                update workspaces set focus_task_id = ?, focus_revision = focus_revision + 1
                where id = ? and focus_task_id is distinct from ?
                """, taskId, binding.id(), taskId);
        return byId(binding.project(), binding.id());
    }

    /** Clears the focus of every workspace that is focused on the task. */
    void release(Task task) {
        database.update(
                "update workspaces set focus_task_id = null, focus_revision = focus_revision + 1 where focus_task_id = ?",
                task.id());
    }

    private WorkspaceBinding byId(Project project, long id) {
        return select(Visibility.ofSpace(project.spaceId()), "w.id = :id", query -> query.bind("id", id))
                .get(0);
    }

    /** Selects the bindings that meet the condition, the most recently used first. */
    private List<WorkspaceBinding> select(Visibility visibility, String condition, UnaryOperator<Query> values) {
        String select = "select" + ProjectRepository.COLUMNS + """
                , w.id, w.remote, w.root_commit, w.focus_task_id as focus, w.focus_revision, w.used_at
                from workspaces w join projects p on p.shelf_id = w.shelf_id join shelves h on h.id = w.shelf_id
                where
                """ + VisibilitySql.scopeRefs("h") + "and " + condition
                + " order by w.used_at desc";
        return database.query(sql -> values.apply(sql.createQuery(select))
                .bind("visibility", visibility)
                .mapTo(WorkspaceBinding.class)
                .list());
    }

    private byte[] fingerprint(long spaceId, WorkspaceRef workspace) {
        return keys.hash(spaceId).of("workspace", workspace.deviceId(), workspace.path());
    }
}
