package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a space's projects and their tasks for the console. Every {@code repo:} scope is listed as a project, even if
 * it was never registered.
 */
@Singleton
public class ProjectListService {
    private final ScopeRepository scopes;
    private final ProjectRepository projects;
    private final WorkspaceRepository workspaces;
    private final TaskRepository tasks;

    ProjectListService(
            ScopeRepository scopes, ProjectRepository projects, WorkspaceRepository workspaces, TaskRepository tasks) {
        this.scopes = scopes;
        this.projects = projects;
        this.workspaces = workspaces;
        this.tasks = tasks;
    }

    /**
     * A project in the list. {@code registered} is null if the scope has data but was never registered as a project.
     */
    public record ProjectEntry(
            Scope scope, String slug, @Nullable Project registered, List<String> aliases) {
        public String name() {
            return registered == null ? slug : registered.name();
        }

        public boolean archived() {
            return registered != null && registered.archived();
        }
    }

    public List<ProjectEntry> all(Visibility visibility) {
        Map<Scope, Project> registered = projects.all(visibility).stream()
                .collect(Collectors.toMap(project -> project.scope(), project -> project));
        Map<Scope, List<String>> aliases = projects.aliases(visibility).stream()
                .collect(Collectors.groupingBy(
                        alias -> alias.scopeRef().scope(),
                        Collectors.mapping(alias -> ProjectNameResolver.nameOf(alias.alias()), Collectors.toList())));
        return scopes.scopes(visibility).stream()
                .filter(scope -> !ProjectNameResolver.nameOf(scope).isEmpty())
                .map(scope -> new ProjectEntry(
                        scope,
                        ProjectNameResolver.nameOf(scope),
                        registered.get(scope),
                        aliases.getOrDefault(scope, List.of())))
                .toList();
    }

    public ProjectEntry named(Visibility visibility, String name) {
        Scope scope = Scope.ofProject(name);
        return all(visibility).stream()
                .filter(project -> project.scope().equals(scope))
                .findFirst()
                .orElseThrow(() -> FieldChecks.notFound("project"));
    }

    public List<WorkspaceBinding> workspaces(ProjectEntry project) {
        return project.registered() == null ? List.of() : workspaces.of(project.registered());
    }

    public Map<Scope, List<Task>> unfinishedTasks(Visibility visibility) {
        return tasks.unfinished(visibility, projects.all(visibility)).stream()
                .collect(Collectors.groupingBy(task -> task.project().scope()));
    }

    public Page<Task> tasks(Visibility visibility, ProjectEntry project, PageRequest page) {
        return tasks.list(visibility, project.scope(), null, page);
    }

    public Task task(Visibility visibility, String project, String id) {
        return tasks.find(visibility, id)
                .filter(found -> found.project().scope().equals(Scope.ofProject(project)))
                .orElseThrow(() -> FieldChecks.notFound("task"));
    }

    public Page<Task> checkpoints(Visibility visibility, Task task, PageRequest page) {
        return tasks.history(visibility, task.id(), page);
    }
}
