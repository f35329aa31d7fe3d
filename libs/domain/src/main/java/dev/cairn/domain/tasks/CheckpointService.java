package dev.cairn.domain.tasks;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.TaskRequests.SaveCheckpoint;
import dev.cairn.domain.tasks.WorkspaceProjectResolver.ProjectMatch;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's checkpoint (its saved progress), or changes a workspace's focus (the task that a working folder is
 * on). It holds the project's lock, so that only one of several racing writers succeeds.
 */
@Singleton
public class CheckpointService {

    private final TaskRequestParser parser;
    private final ProjectService projectService;
    private final WorkspaceProjectResolver projectResolver;
    private final TaskRepository tasks;
    private final WorkspaceRepository workspaces;
    private final MemoryRepository memories;
    private final CheckpointWriter checkpoints;
    private final WebhookOutbox deliveries;

    CheckpointService(
            TaskRequestParser parser,
            ProjectService projectService,
            WorkspaceProjectResolver projectResolver,
            TaskRepository tasks,
            WorkspaceRepository workspaces,
            MemoryRepository memories,
            CheckpointWriter checkpoints,
            WebhookOutbox deliveries) {
        this.parser = parser;
        this.projectService = projectService;
        this.projectResolver = projectResolver;
        this.tasks = tasks;
        this.workspaces = workspaces;
        this.memories = memories;
        this.checkpoints = checkpoints;
        this.deliveries = deliveries;
    }

    /** The result of a checkpoint call. {@code projectBoardSync} is present if the change will be sent to a webhook. */
    public record CheckpointReply(
            @JsonUnwrapped TaskRef pointer, @Nullable Queued projectBoardSync) {}

    /** Says that the checkpoint has been queued for the project's webhooks. */
    public record Queued(WebhookSyncService.BoardStatus status) {}

    private record CheckpointCall(
            Caller caller, SaveCheckpoint request, WorkspaceRef workspace, ProjectMatch projectMatch) {

        Project project() {
            return projectMatch.project();
        }

        Visibility space() {
            return Visibility.of(caller.writable(projectMatch.project().spaceId()));
        }
    }

    @Transactional
    public CheckpointReply write(Caller caller, @Nullable String space, SaveCheckpoint request) {
        TaskAction action = request.action();
        WorkspaceRef workspace = parser.workspace(request);
        Project project = projectService.lockForWrite(caller, project(caller, space, action, request, workspace));
        CheckpointCall call =
                new CheckpointCall(caller, request, workspace, projectResolver.matchIn(project, workspace));
        return switch (action) {
            case CREATE -> updateWorkspace(call, create(call));
            case UPDATE, PAUSE, RESUME, BLOCK, UNBLOCK, COMPLETE, CANCEL ->
                updateWorkspace(call, advance(call, action));
            case SWITCH_FOCUS -> {
                Task task = target(call);
                action.after(task.status());
                yield new CheckpointReply(TaskRef.to(caller, task, focus(call, task.id())), null);
            }
            case AUTOSAVE -> throw CairnException.invalid("invalid_action", "Only Cairn itself autosaves; use update.");
            case CLEAR_FOCUS -> new CheckpointReply(TaskRef.toNoTask(caller, project, focus(call, null)), null);
        };
    }

    /**
     * Finds the project to write to. For a new task, it looks only in the space that the request names, or else in the
     * caller's default space. For an existing task, it looks in all of the caller's spaces unless one is named.
     */
    private Project project(
            Caller caller, @Nullable String space, TaskAction action, SaveCheckpoint request, WorkspaceRef workspace) {
        if (action == TaskAction.CREATE) {
            return projectResolver.resolveProject(
                    Visibility.of(caller.destination(space)), workspace, request.projectHint());
        }
        String id = request.workstreamId();
        return id == null || id.isBlank()
                ? projectResolver.resolveProject(caller.visibility(space), workspace, request.projectHint())
                : projectResolver
                        .resolveTask(caller.visibility(space), id, request.projectHint())
                        .project();
    }

    private Task create(CheckpointCall call) {
        Task.State state = new Task.State(
                TaskAction.CREATE,
                TaskStatus.OPEN,
                parser.progress(call.request(), TaskProgress.NONE),
                call.workspace().repo(),
                sources(call, List.of()));
        return checkpoints.create(call.caller(), call.project(), parent(call), state);
    }

    private Task advance(CheckpointCall call, TaskAction action) {
        Task task = target(call);
        requireCertainTarget(call, action);
        requireRevision(call.request(), task);
        String parent = call.request().parentWorkstreamId();
        if (FieldChecks.isGiven(parent) && !Objects.equals(parent, task.parentId())) {
            throw CairnException.invalid("invalid_parent", "A task's parent is set when it is created.");
        }
        TaskProgress earlier = action == TaskAction.UNBLOCK ? task.progress().withoutBlockers() : task.progress();
        Task.State state = new Task.State(
                action,
                action.after(task.status()),
                parser.progress(call.request(), earlier),
                call.workspace().repo() == null
                        ? task.state().repo()
                        : call.workspace().repo(),
                sources(call, task.state().sources()));
        return checkpoints.advance(call.caller(), task, state);
    }

    private CheckpointReply updateWorkspace(CheckpointCall call, Task task) {
        int focusRevision;
        if (Boolean.TRUE.equals(call.request().makeFocus()) && !task.status().isFinished()) {
            focusRevision = focus(call, task.id());
        } else if (call.projectMatch().isKnown() || task.state().action() == TaskAction.CREATE) {
            // Read the workspace's binding again, because finishing a task clears the focus on it.
            ProjectMatch projectMatch = projectResolver.matchIn(task.project(), call.workspace());
            focusRevision = projectResolver
                    .bind(projectMatch, call.workspace(), call.caller().userId())
                    .focusRevision();
        } else {
            focusRevision = 0;
        }
        Queued queued =
                deliveries.hasWebhooks(task.project()) ? new Queued(WebhookSyncService.BoardStatus.PENDING) : null;
        return new CheckpointReply(TaskRef.to(call.caller(), task, focusRevision), queued);
    }

    /**
     * Guards a call that names no task and so acts on the focused one, since another agent may have moved the focus. It
     * throws if the call's expected focus revision is out of date. It also throws if the call completes or cancels a
     * task without giving that revision, while the project has several unfinished tasks.
     */
    private void requireCertainTarget(CheckpointCall call, TaskAction action) {
        if (FieldChecks.isGiven(call.request().workstreamId())) {
            return;
        }
        requireFocusRevision(call);
        if ((action == TaskAction.COMPLETE || action == TaskAction.CANCEL)
                && call.request().expectedFocusRevision() == null
                && tasks.unfinished(call.space(), List.of(call.project())).size() > 1) {
            throw CairnException.conflict(
                    "focus_conflict",
                    "This is final, and the project has several unfinished tasks; give workstream_id.");
        }
    }

    private static void requireFocusRevision(CheckpointCall call) {
        Integer expected = call.request().expectedFocusRevision();
        if (expected != null && expected != call.projectMatch().focusRevision()) {
            throw CairnException.conflict(
                    "focus_conflict",
                    "The focus is at revision " + call.projectMatch().focusRevision()
                            + "; call continuity_resume to see where it points.");
        }
    }

    private int focus(CheckpointCall call, @Nullable String taskId) {
        requireFocusRevision(call);
        WorkspaceBinding binding = projectResolver.bind(
                call.projectMatch(), call.workspace(), call.caller().userId());
        return workspaces.focus(binding, taskId).focusRevision();
    }

    private Task target(CheckpointCall call) {
        String named = call.request().workstreamId();
        String id = FieldChecks.isGiven(named) ? named : call.projectMatch().focus();
        if (id == null) {
            throw CairnException.notFound(
                    "workstream_not_found", "This workspace has no focused task; give workstream_id.");
        }
        Task task = projectResolver.resolveTask(call.space(), id, null);
        CheckpointWriter.requireSameRepository(task, call.workspace());
        return task;
    }

    private static void requireRevision(SaveCheckpoint request, Task task) {
        List<Integer> expected = Stream.of(request.expectedCheckpointRevision(), request.expectedStateVersion())
                .filter(Objects::nonNull)
                .filter(revision -> revision != 0)
                .distinct()
                .toList();
        if (!expected.equals(List.of(task.revision()))) {
            throw CairnException.conflict(
                    "revision_conflict",
                    "The task is at revision " + task.revision() + ", and nothing was saved. Read it with"
                            + " continuity_resume, merge your progress in, and send that number as"
                            + " expected_checkpoint_revision.");
        }
    }

    private @Nullable String parent(CheckpointCall call) {
        String id = call.request().parentWorkstreamId();
        if (id == null || id.isBlank()) {
            return null;
        }
        return tasks.find(call.space(), id.strip())
                .filter(parent -> parent.project().equals(call.project())
                        && !parent.status().isFinished())
                .orElseThrow(() -> CairnException.invalid(
                        "invalid_parent", "parent_workstream_id must be an unfinished task of the same project."))
                .id();
    }

    private List<MemoryId> sources(CheckpointCall call, List<MemoryId> earlier) {
        List<@Nullable Long> given = call.request().sourceContextIds();
        if (given == null || given.isEmpty()) {
            return earlier;
        }
        List<MemoryId> ids = given.stream()
                .filter(Objects::nonNull)
                .distinct()
                .map(MemoryId::new)
                .toList();
        if (ids.size() > TaskRequestParser.MAX_ENTRIES || !ids.stream().allMatch(id -> isActive(call.space(), id))) {
            throw CairnException.invalid(
                    "invalid_source",
                    "source_context_ids takes up to " + TaskRequestParser.MAX_ENTRIES
                            + " ids of active memories in the task's space.");
        }
        return ids;
    }

    private boolean isActive(Visibility space, MemoryId id) {
        return memories.find(space, id)
                .filter(memory -> memory.status() == MemoryStatus.ACTIVE)
                .isPresent();
    }
}
