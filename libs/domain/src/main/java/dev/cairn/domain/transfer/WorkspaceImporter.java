package dev.cairn.domain.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.task.RepoState;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.WorkspaceRef;
import dev.cairn.domain.tasks.WorkspaceRepository;
import dev.cairn.formats.export.WorkspaceItem;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** Binds a repository to its project, so that any checkout of it finds the project and its task. */
@Singleton
class WorkspaceImporter implements ItemImporter<WorkspaceItem> {
    private final ProjectImporter projects;
    private final CheckpointImporter checkpoints;
    private final WorkspaceRepository workspaces;

    WorkspaceImporter(ProjectImporter projects, CheckpointImporter checkpoints, WorkspaceRepository workspaces) {
        this.projects = projects;
        this.checkpoints = checkpoints;
        this.workspaces = workspaces;
    }

    @Override
    public Class<WorkspaceItem> type() {
        return WorkspaceItem.class;
    }

    @Override
    public Outcome apply(WorkspaceItem item, ImportStep step) {
        RepoState repo = item.repo();
        if (repo.remote() == null && repo.rootCommit() == null) {
            throw CairnException.invalid("missing_field", "repo needs a remote or a root_commit.");
        }
        if (workspaces.ofRepository(step.space(), repo).stream()
                .anyMatch(bound -> bound.project().scopeRef().scope().equals(item.scope())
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
}
