package dev.cairn.domain.tasks;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.WorkspaceProjectResolver.ProjectMatch;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Binds (links) a workspace, the caller's working folder, to a project, and begins or joins a task there. Both {@link
 * #begin} and {@link #bind} are safe to repeat.
 */
@Singleton
@Transactional
public class TaskStarter {

    private final TaskRequestParser parser;
    private final ProjectService projectService;
    private final WorkspaceProjectResolver projectResolver;
    private final TaskRepository tasks;
    private final WorkspaceRepository workspaces;
    private final CheckpointWriter checkpoints;

    TaskStarter(
            TaskRequestParser parser,
            ProjectService projectService,
            WorkspaceProjectResolver projectResolver,
            TaskRepository tasks,
            WorkspaceRepository workspaces,
            CheckpointWriter checkpoints) {
        this.parser = parser;
        this.projectService = projectService;
        this.projectResolver = projectResolver;
        this.tasks = tasks;
        this.workspaces = workspaces;
        this.checkpoints = checkpoints;
    }

    /**
     * The result of beginning a task. Each flag says what this call did. {@code updated} means that it made an existing
     * task the workspace's focus, the task that the workspace is working on.
     */
    public record BeginReply(
            @JsonUnwrapped TaskRef pointer,
            boolean created,
            boolean updated,
            boolean registered,
            boolean aliasAdded,
            boolean bound,
            @Nullable String message) {}

    /**
     * The result of binding a workspace. If the task is unfinished and is not the workspace's focus, {@code
     * focusSwitch} holds the arguments for the {@code continuity_checkpoint} call that would make it the focus.
     */
    public record BindReply(
            boolean bound,
            boolean targetFocused,
            @Nullable String focusedWorkstreamId,
            int focusRevision,
            @Nullable FocusSwitch focusSwitch) {}

    public record FocusSwitch(TaskAction action, String workstreamId, int expectedFocusRevision) {}

    public BeginReply begin(Caller caller, @Nullable String space, TaskRequests.BeginTask request) {
        WorkspaceRef workspace = parser.workspace(request);
        TaskProgress progress = parser.progress(request, TaskProgress.NONE);
        ProjectService.Registration registered =
                projectService.register(caller, caller.destination(space), request.project());
        Project project = projectService.lockForWrite(caller, registered.project());
        boolean aliasAdded =
                FieldChecks.isGiven(request.alias()) && projectService.addAlias(caller, project, request.alias());
        ProjectMatch projectMatch = projectResolver.matchIn(project, workspace);
        WorkspaceBinding before = projectResolver.bind(projectMatch, workspace, caller.userId());

        Optional<Task> known = progress.equals(TaskProgress.NONE)
                ? Optional.ofNullable(before.focus()).flatMap(id -> tasks.find(caller.visibility(), id))
                : tasks.withObjective(project, progress.objective());
        boolean created = known.isEmpty() && !progress.equals(TaskProgress.NONE);
        Optional<Task> task = created ? Optional.of(create(caller, project, progress, workspace)) : known;
        WorkspaceBinding after = task.filter(
                        it -> !it.status().isFinished() && !Boolean.FALSE.equals(request.makeFocus()))
                .map(it -> workspaces.focus(before, it.id()))
                .orElse(before);
        return new BeginReply(
                task.map(it -> TaskRef.to(caller, it, after.focusRevision()))
                        .orElseGet(() -> TaskRef.toNoTask(caller, project, after.focusRevision())),
                created,
                !created && after.focusRevision() != before.focusRevision(),
                registered.added(),
                aliasAdded,
                projectMatch.own().isEmpty(),
                known.map(TaskStarter::alreadyThere).orElse(null));
    }

    public BindReply bind(Caller caller, @Nullable String space, TaskRequests.BindWorkspace request) {
        WorkspaceRef workspace = parser.workspace(request);
        if (workspace.repo() == null
                || (workspace.repo().rootCommit() == null && workspace.repo().remote() == null)) {
            throw CairnException.invalid("missing_field", "repo_snapshot needs a root_commit or a remote.");
        }
        Visibility visibility = caller.visibility(space);
        Task task = projectResolver.resolveTask(visibility, request.workstreamId(), request.project());
        CheckpointWriter.requireSameRepository(task, workspace);
        Project project = projectService.lockForWrite(caller, task.project());
        WorkspaceBinding binding =
                projectResolver.bind(projectResolver.matchIn(project, workspace), workspace, caller.userId());
        boolean focused = Objects.equals(binding.focus(), task.id());
        return new BindReply(
                true,
                focused,
                binding.focus(),
                binding.focusRevision(),
                focused || task.status().isFinished()
                        ? null
                        : new FocusSwitch(TaskAction.SWITCH_FOCUS, task.id(), binding.focusRevision()));
    }

    private Task create(Caller caller, Project project, TaskProgress progress, WorkspaceRef workspace) {
        return checkpoints.create(
                caller,
                project,
                null,
                new Task.State(TaskAction.CREATE, TaskStatus.OPEN, progress, workspace.repo(), List.of()));
    }

    private static String alreadyThere(Task task) {
        return task.status().isFinished()
                ? "This task is already " + task.status().label()
                        + ". To do it again, call continuity_checkpoint with action create."
                : "This task was already there, and is unchanged; continuity_resume reads it.";
    }
}
