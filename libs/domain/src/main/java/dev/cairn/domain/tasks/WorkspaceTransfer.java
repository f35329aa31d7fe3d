package dev.cairn.domain.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.task.RepoState;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.WorkspaceItem;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Exports and imports the link between a git repository and its project. After an import, any checkout of the
 * repository finds the project and the task that was being worked on.
 */
@Singleton
class WorkspaceTransfer implements ItemTransfer<WorkspaceItem> {
    private final ProjectTransfer projects;
    private final CheckpointTransfer checkpoints;
    private final WorkspaceRepository workspaces;
    private final TaskRequestParser parser;
    private final Database database;

    WorkspaceTransfer(
            ProjectTransfer projects,
            CheckpointTransfer checkpoints,
            WorkspaceRepository workspaces,
            TaskRequestParser parser,
            Database database) {
        this.database = database;
        this.parser = parser;
        this.projects = projects;
        this.checkpoints = checkpoints;
        this.workspaces = workspaces;
    }

    @Override
    public Outcome apply(WorkspaceItem item, ImportStepContext step) {
        RepoState repo = item.repo();
        if (repo.remote() == null && repo.rootCommit() == null) {
            throw CairnException.invalid("missing_field", "repo needs a remote or a root_commit.");
        }
        if (workspaces.ofRepository(step.space(), repo).stream()
                .anyMatch(bound -> bound.project().scope().equals(item.scope())
                        && Objects.equals(bound.remote(), repo.remote())
                        && Objects.equals(bound.rootCommit(), repo.rootCommit()))) {
            return Outcome.UNCHANGED;
        }
        return step.write(() -> workspaces.bind(
                projects.open(item.scope(), step),
                new WorkspaceRef(Json.write(repo), "import", repo, List.of()),
                step.userId(),
                checkpoints
                        .task(item.focus(), step)
                        .filter(task -> !task.status().isFinished())
                        .map(Task::id)
                        .orElse(null)));
    }

    /** Exports one item for each repository, taken from its most recently used checkout. */
    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        TablePager.items(database, """
                select distinct on (w.shelf_id, w.remote, w.root_commit) w.id as position, h.scope, w.focus_task_id as focus,
                       jsonb_build_object('remote', w.remote, 'root_commit', w.root_commit) as repo
                from workspaces w join shelves h on h.id = w.shelf_id
                where %s and (w.remote is not null or w.root_commit is not null)
                order by w.shelf_id, w.remote, w.root_commit, w.used_at desc
                """.formatted(request.rows("w")), request.owner(), WorkspaceItem.class, out);
    }

    @Override
    public WorkspaceItem clean(WorkspaceItem workspace) {
        ProjectTransfer.requireProject(workspace.scope());
        return new WorkspaceItem(
                workspace.scope(), parser.checked(workspace.repo()), ItemRefs.optional(workspace.focus()));
    }
}
