package dev.cairn.gateway.console.projects;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.domain.experience.ExperienceView;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.tasks.Project;
import dev.cairn.domain.tasks.ProjectNames;
import dev.cairn.domain.tasks.ProjectRepository;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskRepository;
import dev.cairn.domain.tasks.WorkspaceRepository;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.memory.MemoryListRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The projects of a space. Any {@code repo:} scope is one, whether or not a task has registered it. */
@Singleton
class ProjectsPage implements ConsolePage {
    private static final int MAPPED = 300;

    private final ScopeRepository scopeRepository;
    private final ProjectRepository projects;
    private final WorkspaceRepository workspaces;
    private final TaskRepository tasks;
    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final MemoryListRepository memories;

    ProjectsPage(
            ScopeRepository scopeRepository,
            ProjectRepository projects,
            WorkspaceRepository workspaces,
            TaskRepository tasks,
            ExperienceRepository experiences,
            ReportRepository reports,
            MemoryListRepository memories) {
        this.scopeRepository = scopeRepository;
        this.projects = projects;
        this.workspaces = workspaces;
        this.tasks = tasks;
        this.experiences = experiences;
        this.reports = reports;
        this.memories = memories;
    }

    /** {@code registered} is null for a scope that has only been written to. */
    record Head(Scope scope, String slug, @Nullable Project registered, List<String> aliases) {
        public String name() {
            return registered == null ? slug : registered.name();
        }

        public boolean archived() {
            return registered != null && registered.archived();
        }

        public String path() {
            return "/projects/" + Form.escape(slug);
        }
    }

    record Card(Head project, List<Task> unfinished) {}

    record Listing(List<Card> cards) {}

    record Home(
            Head project, @Nullable Memory summary, Page<Task> page, List<WorkspaceRepository.Binding> workspaces) {}

    record Proven(Head project, Page<ExperienceView> page) {}

    record Mapped(Head project, MemoryMap map) {}

    record Checkpoints(Head project, Task task, Page<Task> page) {}

    @Override
    public Section section() {
        return Section.PROJECTS;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/projects", this::list),
                Route.get("/projects/:name", this::home),
                Route.get("/projects/:name/experiences", this::experiences),
                Route.get("/projects/:name/map", this::map),
                Route.get("/projects/:name/tasks/:id", this::task));
    }

    private PageReply list(PageCall visit) {
        List<Head> heads = heads(visit);
        Map<Scope, List<Task>> unfinished =
                tasks.unfinished(visit.visibility(), projects.all(visit.visibility())).stream()
                        .collect(Collectors.groupingBy(
                                task -> task.project().scopeRef().scope()));
        return PageReply.page(
                "projects/list",
                new Listing(heads.stream()
                        .sorted(Comparator.comparing(Head::archived))
                        .map(head -> new Card(head, unfinished.getOrDefault(head.scope(), List.of())))
                        .toList()));
    }

    private PageReply home(PageCall visit) {
        Head project = named(visit);
        return PageReply.page(
                "projects/home",
                new Home(
                        project,
                        latest(visit, project, Kind.SUMMARY, 1).stream()
                                .findFirst()
                                .orElse(null),
                        tasks.list(visit.visibility(), project.scope(), null, visit.page()),
                        project.registered() == null ? List.of() : workspaces.of(project.registered())));
    }

    private PageReply experiences(PageCall visit) {
        Head project = named(visit);
        Page<ExperienceView> page = experiences
                .list(visit.visibility(), project.scope(), visit.page())
                .map(found -> found.stream()
                        .map(one -> ExperienceView.of(one, reports.of(one), Integer.MAX_VALUE))
                        .toList());
        return PageReply.page("projects/experiences", new Proven(project, page));
    }

    private PageReply map(PageCall visit) {
        Head project = named(visit);
        return PageReply.page("projects/map", new Mapped(project, MemoryMap.of(latest(visit, project, null, MAPPED))));
    }

    private PageReply task(PageCall visit) {
        Head project = named(visit);
        Task task = tasks.find(visit.visibility(), visit.form().required("id"))
                .filter(found -> found.project().scopeRef().scope().equals(project.scope()))
                .orElseThrow(() -> Fields.notFound("task"));
        return PageReply.page(
                "projects/task",
                new Checkpoints(project, task, tasks.history(visit.visibility(), task.id(), visit.page())));
    }

    private List<Memory> latest(PageCall visit, Head project, @Nullable Kind kind, int limit) {
        return memories.page(
                        visit.space(),
                        MemoryListRepository.Filter.active(project.scope(), kind),
                        new PageRequest(null, limit))
                .items();
    }

    private Head named(PageCall visit) {
        Scope scope = Scope.ofProject(visit.form().required("name"));
        return heads(visit).stream()
                .filter(head -> head.scope().equals(scope))
                .findFirst()
                .orElseThrow(() -> Fields.notFound("project"));
    }

    private List<Head> heads(PageCall visit) {
        Map<Scope, Project> registered = projects.all(visit.visibility()).stream()
                .collect(Collectors.toMap(project -> project.scopeRef().scope(), project -> project));
        Map<Scope, List<String>> aliases = projects.aliases(visit.visibility()).stream()
                .collect(Collectors.groupingBy(
                        alias -> alias.scopeRef().scope(),
                        Collectors.mapping(alias -> ProjectNames.nameOf(alias.alias()), Collectors.toList())));
        return scopeRepository.scopes(visit.visibility()).stream()
                .filter(scope -> !ProjectNames.nameOf(scope).isEmpty())
                .map(scope -> new Head(
                        scope,
                        ProjectNames.nameOf(scope),
                        registered.get(scope),
                        aliases.getOrDefault(scope, List.of())))
                .toList();
    }
}
