package dev.cairn.domain.tasks;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.TaskViews.TaskDetail;
import dev.cairn.domain.tasks.TaskViews.TaskSummary;
import dev.cairn.domain.tasks.WorkspaceProjectResolver.ProjectMatch;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the task to resume in a workspace (a working folder). That is its focused task, the one it was working on. If
 * there is no single focused task, the reply lists candidates to choose from.
 */
@Singleton
public class TaskResumer {

    /** The most candidates in a reply. The continuity_list tool returns all of them. */
    private static final int MAX_CANDIDATES = 20;

    private final TaskRequestParser parser;
    private final WorkspaceProjectResolver projectResolver;
    private final TaskRepository tasks;
    private final WorkspaceRepository workspaces;
    private final TimeZoneService zones;

    TaskResumer(
            TaskRequestParser parser,
            WorkspaceProjectResolver projectResolver,
            TaskRepository tasks,
            WorkspaceRepository workspaces,
            TimeZoneService zones) {
        this.parser = parser;
        this.projectResolver = projectResolver;
        this.tasks = tasks;
        this.workspaces = workspaces;
        this.zones = zones;
    }

    /** The result codes of resuming. None of them is an error. */
    public enum ResumeCode implements Labelled {
        OK,
        NEEDS_FOCUS_CONFIRMATION,
        AMBIGUOUS,
        NO_CONTINUATION
    }

    public record ResumeReply(
            ResumeCode code,
            @JsonUnwrapped @Nullable TaskRef pointer,
            @Nullable CheckoutDrift staleness,
            @Nullable TaskDetail checkpoint,
            List<TaskSummary> candidates,
            String message) {}

    public record UnfinishedTasks(int count, List<TaskSummary> workstreams) {}

    public ResumeReply resume(Caller caller, Visibility visibility, TaskRequests.LookUpTask request) {
        WorkspaceRef workspace = parser.workspace(request);
        String id = request.workstreamId();
        if (id != null && !id.isBlank()) {
            return found(caller, projectResolver.resolveTask(visibility, id, request.projectHint()), workspace);
        }
        List<ProjectMatch> matches = projectResolver.activeMatches(visibility, workspace, request.projectHint());
        return choose(caller, visibility, workspace, matches, focusedTasks(matches));
    }

    /**
     * Finds the task to resume when a session starts. Without a workspace, it uses the tasks that the caller has
     * focused in the scope.
     */
    public ResumeReply resume(Caller caller, Visibility visibility, Scope scope, Optional<WorkspaceRef> workspace) {
        WorkspaceRef where = workspace.orElse(WorkspaceRef.at(""));
        List<ProjectMatch> matches =
                projectResolver.activeMatches(visibility, where, scope.isGlobal() ? null : scope.name());
        return choose(
                caller,
                visibility,
                where,
                matches,
                workspace.isPresent() ? focusedTasks(matches) : focusedTasks(caller, visibility, scope));
    }

    /**
     * Finds the task to show in an agent's context. If the workspace or its repository is bound to the scope's project,
     * this is the workspace's focused task. Otherwise it is the focused task of the workspace that the caller used
     * last.
     */
    public Optional<Task> focused(
            Caller caller, Visibility visibility, @Nullable Scope scope, @Nullable WorkspaceRef workspace) {
        List<ProjectMatch> known = workspace == null || scope == null || scope.isGlobal()
                ? List.of()
                : projectResolver.activeMatches(visibility, workspace, scope.name()).stream()
                        .filter(ProjectMatch::isKnown)
                        .toList();
        return (known.isEmpty() ? focusedTasks(caller, visibility, scope) : focusedTasks(known))
                .stream().findFirst().flatMap(id -> tasks.find(visibility, id));
    }

    /**
     * Lists the unfinished tasks of the scope and of the workspace's repository. Tasks whose latest checkpoint the
     * caller wrote come before the others. Within both groups, tasks that are focused or that an LLM autosaved come
     * first.
     */
    public List<Task> toResume(Caller caller, Visibility visibility, Scope scope, WorkspaceRef workspace) {
        List<ProjectMatch> matches = new ArrayList<>(
                scope.isGlobal() ? List.of() : projectResolver.activeMatches(visibility, workspace, scope.name()));
        // Also look up projects by repository, since an agent may have begun its task under another project name.
        if (workspace.repo() != null) {
            matches.addAll(projectResolver.activeMatches(visibility, workspace, null));
        }
        List<String> own = focusedTasks(caller, visibility, null);
        List<String> here = focusedTasks(matches);
        return unfinished(visibility, matches).stream()
                .sorted(Comparator.comparing((Task task) -> !caller.userName().equals(task.author()))
                        .thenComparing(
                                task -> !task.isUnconfirmed() && !own.contains(task.id()) && !here.contains(task.id())))
                .toList();
    }

    public UnfinishedTasks list(Caller caller, Visibility visibility, TaskRequests.LookUpTask request) {
        List<Task> open = unfinished(
                        visibility,
                        projectResolver.activeMatches(visibility, parser.workspace(request), request.projectHint()))
                .stream()
                .filter(task -> !FieldChecks.isGiven(request.workstreamId())
                        || task.id().equals(request.workstreamId()))
                .toList();
        return new UnfinishedTasks(open.size(), TaskSummary.of(caller, open));
    }

    private ResumeReply choose(
            Caller caller,
            Visibility visibility,
            WorkspaceRef workspace,
            List<ProjectMatch> matches,
            List<String> focusedTasks) {
        List<Task> open = unfinished(visibility, matches);
        List<Task> focused =
                open.stream().filter(task -> focusedTasks.contains(task.id())).toList();
        if (focused.size() == 1) {
            return found(caller, focused.get(0), workspace);
        }
        TaskRef pointer = matches.size() == 1
                ? TaskRef.toNoTask(
                        caller, matches.get(0).project(), matches.get(0).focusRevision())
                : null;
        if (open.isEmpty()) {
            String message = matches.isEmpty()
                    ? "This workspace is in no project. Give project_hint or repo_snapshot, or begin a task."
                    : "The project has no unfinished task.";
            return new ResumeReply(ResumeCode.NO_CONTINUATION, pointer, null, null, List.of(), message);
        }
        return new ResumeReply(
                open.size() == 1 ? ResumeCode.NEEDS_FOCUS_CONFIRMATION : ResumeCode.AMBIGUOUS,
                pointer,
                null,
                null,
                TaskSummary.of(caller, open.subList(0, Math.min(open.size(), MAX_CANDIDATES))),
                "No one task is focused here. Ask the user which to take up, then give its workstream_id."
                        + " A checkpoint with action switch_focus makes it this workspace's task.");
    }

    private ResumeReply found(Caller caller, Task task, WorkspaceRef workspace) {
        CheckoutDrift staleness = CheckoutDrift.of(task.state().repo(), workspace);
        return new ResumeReply(
                ResumeCode.OK,
                TaskRef.to(
                        caller,
                        task,
                        projectResolver.matchIn(task.project(), workspace).focusRevision()),
                staleness,
                TaskDetail.of(caller, task, zones.of(caller)),
                List.of(),
                staleness.advice());
    }

    private List<Task> unfinished(Visibility visibility, List<ProjectMatch> matches) {
        return tasks.unfinished(
                visibility, matches.stream().map(ProjectMatch::project).toList());
    }

    private static List<String> focusedTasks(List<ProjectMatch> matches) {
        return matches.stream()
                .flatMap(projectMatch -> projectMatch.focusedTasks().stream())
                .toList();
    }

    private List<String> focusedTasks(Caller caller, Visibility visibility, @Nullable Scope scope) {
        return workspaces.focusedBy(visibility, caller.userId(), scope).stream()
                .map(WorkspaceBinding::focus)
                .filter(Objects::nonNull)
                .toList();
    }
}
