package dev.cairn.domain.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works out which projects a workspace (a working folder on a device) belongs to. It uses the workspace's bindings,
 * which are its stored links to projects. Failing that, it uses the bindings of other checkouts of the same repository.
 */
@Singleton
class WorkspaceProjectResolver {

    private final ProjectService projectService;
    private final WorkspaceRepository workspaces;
    private final TaskRepository tasks;

    WorkspaceProjectResolver(ProjectService projectService, WorkspaceRepository workspaces, TaskRepository tasks) {
        this.projectService = projectService;
        this.workspaces = workspaces;
        this.tasks = tasks;
    }

    /**
     * How a workspace is bound to one project.
     *
     * @param own the workspace's own binding to the project, if it has one
     * @param otherCheckouts the project's bindings from every checkout of the same repository, which may include {@code
     *     own}
     */
    record ProjectMatch(Project project, Optional<WorkspaceBinding> own, List<WorkspaceBinding> otherCheckouts) {

        boolean isKnown() {
            return own.isPresent() || !otherCheckouts.isEmpty();
        }

        /**
         * Returns the id of the task that this workspace is focused on (working on), if any. If the workspace is not
         * bound yet, returns the ids that the repository's other checkouts are focused on.
         */
        List<String> focusedTasks() {
            return own.map(List::of).orElse(otherCheckouts).stream()
                    .map(WorkspaceBinding::focus)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
        }

        @Nullable
        String focus() {
            return focusedTasks().size() == 1 ? focusedTasks().get(0) : null;
        }

        int focusRevision() {
            return own.map(WorkspaceBinding::focusRevision).orElse(0);
        }
    }

    public static CairnException taskNotFound() {
        return CairnException.notFound(
                "workstream_not_found",
                "You have no such task there; continuity_resume with no workstream_id finds an unfinished one.");
    }

    /** Finds the unarchived projects that are called {@code hint} or, without a hint, that the workspace belongs to. */
    List<ProjectMatch> activeMatches(Visibility visibility, WorkspaceRef workspace, @Nullable String hint) {
        return includingArchived(visibility, workspace, hint).stream()
                .filter(projectMatch -> !projectMatch.project().archived())
                .toList();
    }

    /** Finds the project that a call refers to, and throws if none or several match. */
    Project resolveProject(Visibility visibility, WorkspaceRef workspace, @Nullable String hint) {
        List<ProjectMatch> active = activeMatches(visibility, workspace, hint);
        List<ProjectMatch> projectMatches = active.isEmpty() ? includingArchived(visibility, workspace, hint) : active;
        if (projectMatches.size() == 1) {
            return projectMatches.get(0).project();
        }
        throw CairnException.invalid(
                "project_unresolved",
                projectMatches.isEmpty()
                        ? "No registered project fits; begin a task in it, or give project_hint and its space."
                        : projectMatches.stream()
                                .map(projectMatch -> projectMatch.project().name() + " in "
                                        + visibility
                                                .space(projectMatch.project().spaceId())
                                                .name())
                                .collect(Collectors.joining(
                                        ", ", "Several projects fit; choose with project_hint or space: ", ".")));
    }

    /** Finds a task by id. If a hint is given, the task must be in the project that it names. */
    Task resolveTask(Visibility visibility, String id, @Nullable String hint) {
        return tasks.find(visibility, id.strip())
                .filter(task -> hint == null
                        || hint.isBlank()
                        || projectService.named(visibility, hint).contains(task.project()))
                .orElseThrow(WorkspaceProjectResolver::taskNotFound);
    }

    ProjectMatch matchIn(Project project, WorkspaceRef workspace) {
        Visibility space = Visibility.ofSpace(project.spaceId());
        return match(project, workspaces.at(space, workspace), otherCheckouts(space, workspace));
    }

    /**
     * Binds the workspace to the project. A new binding starts with the focused task of the repository's other
     * checkouts, if they have exactly one between them. The caller must hold the project's lock.
     */
    WorkspaceBinding bind(ProjectMatch projectMatch, WorkspaceRef workspace, long userId) {
        return workspaces.bind(projectMatch.project(), workspace, userId, projectMatch.focus());
    }

    private List<ProjectMatch> includingArchived(Visibility visibility, WorkspaceRef workspace, @Nullable String hint) {
        List<WorkspaceBinding> own = workspaces.at(visibility, workspace);
        List<WorkspaceBinding> otherCheckouts = otherCheckouts(visibility, workspace);
        // Two machines may use the same path for different repositories, so a match by repository wins over a match by
        // path alone.
        List<WorkspaceBinding> fitting = own.stream()
                .filter(binding -> otherCheckouts.isEmpty()
                        || otherCheckouts.contains(binding)
                        || (binding.remote() == null && binding.rootCommit() == null))
                .toList();
        List<Project> projects = hint != null && !hint.isBlank()
                ? projectService.named(visibility, hint)
                : (fitting.isEmpty() ? otherCheckouts : fitting)
                        .stream().map(WorkspaceBinding::project).distinct().toList();
        List<ProjectMatch> projectMatches = projects.stream()
                .map(project -> match(project, own, otherCheckouts))
                .toList();
        List<ProjectMatch> known =
                projectMatches.stream().filter(ProjectMatch::isKnown).toList();
        return known.isEmpty() ? projectMatches : known;
    }

    private List<WorkspaceBinding> otherCheckouts(Visibility visibility, WorkspaceRef workspace) {
        return workspace.repo() == null ? List.of() : workspaces.ofRepository(visibility, workspace.repo());
    }

    private static ProjectMatch match(
            Project project, List<WorkspaceBinding> own, List<WorkspaceBinding> otherCheckouts) {
        return new ProjectMatch(project, within(project, own).stream().findFirst(), within(project, otherCheckouts));
    }

    private static List<WorkspaceBinding> within(Project project, List<WorkspaceBinding> bindings) {
        return bindings.stream()
                .filter(binding -> binding.project().scopeRef().equals(project.scopeRef()))
                .toList();
    }
}
