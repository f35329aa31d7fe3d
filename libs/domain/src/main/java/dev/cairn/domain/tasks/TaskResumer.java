package dev.cairn.domain.tasks;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.tasks.ProjectResolver.ProjectMatch;
import dev.cairn.domain.tasks.TaskViews.Detailed;
import dev.cairn.domain.tasks.TaskViews.Listed;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the task to resume in a workspace: the focused one, or else a list of candidates to choose from. */
@Singleton
public class TaskResumer {

    /** Enough to choose from; continuity_list has the rest. */
    private static final int MAX_CANDIDATES = 20;

    private final TaskFields fields;
    private final ProjectResolver projectResolver;
    private final TaskRepository tasks;
    private final WorkspaceRepository workspaces;
    private final TimeZoneService zones;

    TaskResumer(
            TaskFields fields,
            ProjectResolver projectResolver,
            TaskRepository tasks,
            WorkspaceRepository workspaces,
            TimeZoneService zones) {
        this.fields = fields;
        this.projectResolver = projectResolver;
        this.tasks = tasks;
        this.workspaces = workspaces;
        this.zones = zones;
    }

    /** The result codes of resuming. None of them is an error. */
    public enum Code implements Labelled {
        OK,
        NEEDS_FOCUS_CONFIRMATION,
        AMBIGUOUS,
        NO_CONTINUATION
    }

    public record Resumed(
            Code code,
            @JsonUnwrapped @Nullable TaskRef pointer,
            @Nullable Staleness staleness,
            @Nullable Detailed checkpoint,
            List<Listed> candidates,
            String message) {}

    public record Unfinished(int count, List<Listed> workstreams) {}

    public Resumed resume(Caller caller, Visibility visibility, TaskRequests.Lookup request) {
        WorkspaceRef workspace = fields.workspace(request);
        String id = request.workstreamId();
        return id == null || id.isBlank()
                ? resume(caller, visibility, workspace, request.projectHint())
                : found(caller, projectResolver.task(visibility, id, request.projectHint()), workspace);
    }

    /** Resumes for a new session. Without a workspace, it follows the caller's own focus in the scope. */
    public Resumed resume(Caller caller, Visibility visibility, Scope scope, Optional<WorkspaceRef> workspace) {
        WorkspaceRef where = workspace.orElse(WorkspaceRef.at(""));
        List<ProjectMatch> matches = projectResolver.of(visibility, where, scope.isGlobal() ? null : scope.name());
        return choose(
                caller,
                visibility,
                where,
                matches,
                workspace.isPresent() ? focusedTasks(matches) : focusedTasks(caller, visibility, scope));
    }

    /** The task to show in a context: the workspace's focused task if the workspace is bound, else the caller's latest. */
    public Optional<Task> focused(
            Caller caller, Visibility visibility, @Nullable Scope scope, @Nullable WorkspaceRef workspace) {
        List<ProjectMatch> known = workspace == null || scope == null || scope.isGlobal()
                ? List.of()
                : projectResolver.of(visibility, workspace, scope.name()).stream()
                        .filter(ProjectMatch::isKnown)
                        .toList();
        return (known.isEmpty() ? focusedTasks(caller, visibility, scope) : focusedTasks(known))
                .stream().findFirst().flatMap(id -> tasks.find(visibility, id));
    }

    /** The unfinished tasks of the scope and of the workspace's repository: the caller's own first, then those in focus. */
    public List<Task> toResume(Caller caller, Visibility visibility, Scope scope, WorkspaceRef workspace) {
        List<ProjectMatch> matches =
                new ArrayList<>(scope.isGlobal() ? List.of() : projectResolver.of(visibility, workspace, scope.name()));
        // An agent may have begun its task under another name for the project.
        if (workspace.repo() != null) {
            matches.addAll(projectResolver.of(visibility, workspace, null));
        }
        List<String> own = focusedTasks(caller, visibility, null);
        List<String> here = focusedTasks(matches);
        return unfinished(visibility, matches).stream()
                .sorted(Comparator.comparing((Task task) -> !caller.userName().equals(task.author()))
                        .thenComparing(
                                task -> !task.isUnconfirmed() && !own.contains(task.id()) && !here.contains(task.id())))
                .toList();
    }

    public Unfinished list(Caller caller, Visibility visibility, TaskRequests.Lookup request) {
        List<Task> open =
                unfinished(visibility, projectResolver.of(visibility, fields.workspace(request), request.projectHint()))
                        .stream()
                        .filter(task -> !TaskFields.isGiven(request.workstreamId())
                                || task.id().equals(request.workstreamId()))
                        .toList();
        return new Unfinished(open.size(), Listed.of(caller, open));
    }

    private Resumed resume(Caller caller, Visibility visibility, WorkspaceRef workspace, @Nullable String hint) {
        List<ProjectMatch> matches = projectResolver.of(visibility, workspace, hint);
        return choose(caller, visibility, workspace, matches, focusedTasks(matches));
    }

    private Resumed choose(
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
            return new Resumed(Code.NO_CONTINUATION, pointer, null, null, List.of(), message);
        }
        return new Resumed(
                open.size() == 1 ? Code.NEEDS_FOCUS_CONFIRMATION : Code.AMBIGUOUS,
                pointer,
                null,
                null,
                Listed.of(caller, open.subList(0, Math.min(open.size(), MAX_CANDIDATES))),
                "No one task is focused here. Ask the user which to take up, then give its workstream_id."
                        + " A checkpoint with action switch_focus makes it this workspace's task.");
    }

    private Resumed found(Caller caller, Task task, WorkspaceRef workspace) {
        Staleness staleness = Staleness.of(task.state().repo(), workspace);
        return new Resumed(
                Code.OK,
                TaskRef.to(
                        caller,
                        task,
                        projectResolver.in(task.project(), workspace).focusRevision()),
                staleness,
                Detailed.of(caller, task, zones.of(caller)),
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
