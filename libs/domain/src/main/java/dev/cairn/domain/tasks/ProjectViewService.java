package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.requests.FieldChecks;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows registered projects and their workspaces to a caller. */
@Singleton
public class ProjectViewService {
    private final ProjectRepository projects;
    private final WorkspaceRepository workspaces;
    private final ProjectService projectService;

    ProjectViewService(ProjectRepository projects, WorkspaceRepository workspaces, ProjectService projectService) {
        this.projects = projects;
        this.workspaces = workspaces;
        this.projectService = projectService;
    }

    /** Whether a project is in use. An archived project keeps its tasks, but they cannot be changed. */
    public enum ProjectStatus implements Labelled {
        ACTIVE,
        ARCHIVED
    }

    public record ProjectView(String name, Scope scope, String space, ProjectStatus status, List<String> aliases) {}

    public record WorkspaceView(
            long id,
            @Nullable String remote,
            @Nullable String rootCommit,
            @Nullable String focusedWorkstreamId,
            int focusRevision,
            Instant usedAt) {}

    public List<ProjectView> all(Caller caller, Visibility visibility) {
        List<ProjectAlias> aliases = projects.aliases(visibility);
        return projects.all(visibility).stream()
                .map(project -> view(caller, project, aliases))
                .toList();
    }

    public ProjectView of(Caller caller, Project project) {
        return view(caller, project, projects.aliases(Visibility.ofSpace(project.spaceId())));
    }

    public List<WorkspaceView> workspaces(Visibility visibility, String name) {
        List<Project> named = projectService.named(visibility, name);
        if (named.isEmpty()) {
            throw FieldChecks.notFound("project");
        }
        return named.stream()
                .flatMap(project -> workspaces.of(project).stream())
                .map(bound -> new WorkspaceView(
                        bound.id(),
                        bound.remote(),
                        bound.rootCommit(),
                        bound.focus(),
                        bound.focusRevision(),
                        bound.usedAt()))
                .toList();
    }

    private static ProjectView view(Caller caller, Project project, List<ProjectAlias> aliases) {
        return new ProjectView(
                project.name(),
                project.scope(),
                caller.visibility().space(project.spaceId()).name(),
                project.archived() ? ProjectStatus.ARCHIVED : ProjectStatus.ACTIVE,
                aliases.stream()
                        .filter(alias -> alias.scopeRef().equals(project.scopeRef()))
                        .map(alias -> ProjectNameResolver.nameOf(alias.alias()))
                        .toList());
    }
}
