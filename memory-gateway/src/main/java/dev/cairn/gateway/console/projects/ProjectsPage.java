package dev.cairn.gateway.console.projects;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.Project;
import dev.cairn.core.task.Task;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.experience.CaseView;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.store.experience.Experiences;
import dev.cairn.store.experience.Reports;
import dev.cairn.store.memory.MemoryLists;
import dev.cairn.store.space.Shelves;
import dev.cairn.store.task.Projects;
import dev.cairn.store.task.Tasks;
import dev.cairn.store.task.Workspaces;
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

    private final Shelves shelves;
    private final Projects projects;
    private final Workspaces workspaces;
    private final Tasks tasks;
    private final Experiences experiences;
    private final Reports reports;
    private final MemoryLists memories;

    ProjectsPage(
            Shelves shelves,
            Projects projects,
            Workspaces workspaces,
            Tasks tasks,
            Experiences experiences,
            Reports reports,
            MemoryLists memories) {
        this.shelves = shelves;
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

    record Home(Head project, @Nullable Memory summary, Page<Task> page, List<Workspaces.Binding> workspaces) {}

    record Proven(Head project, Page<CaseView> page) {}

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

    private Reply list(Visit visit) {
        List<Head> heads = heads(visit);
        Map<Scope, List<Task>> unfinished =
                tasks.unfinished(visit.visibility(), projects.all(visit.visibility())).stream()
                        .collect(Collectors.groupingBy(
                                task -> task.project().shelf().scope()));
        return Reply.page(
                "projects/list",
                new Listing(heads.stream()
                        .sorted(Comparator.comparing(Head::archived))
                        .map(head -> new Card(head, unfinished.getOrDefault(head.scope(), List.of())))
                        .toList()));
    }

    private Reply home(Visit visit) {
        Head project = named(visit);
        return Reply.page(
                "projects/home",
                new Home(
                        project,
                        latest(visit, project, Kind.SUMMARY, 1).stream()
                                .findFirst()
                                .orElse(null),
                        tasks.list(visit.visibility(), project.scope(), null, visit.page()),
                        project.registered() == null ? List.of() : workspaces.of(project.registered())));
    }

    private Reply experiences(Visit visit) {
        Head project = named(visit);
        Page<CaseView> page = experiences
                .list(visit.visibility(), project.scope(), visit.page())
                .map(found -> found.stream()
                        .map(one -> CaseView.of(one, reports.of(one), Integer.MAX_VALUE))
                        .toList());
        return Reply.page("projects/experiences", new Proven(project, page));
    }

    private Reply map(Visit visit) {
        Head project = named(visit);
        return Reply.page("projects/map", new Mapped(project, MemoryMap.of(latest(visit, project, null, MAPPED))));
    }

    private Reply task(Visit visit) {
        Head project = named(visit);
        Task task = tasks.find(visit.visibility(), visit.form().required("id"))
                .filter(found -> found.project().shelf().scope().equals(project.scope()))
                .orElseThrow(() -> Fields.notFound("task"));
        return Reply.page(
                "projects/task",
                new Checkpoints(project, task, tasks.history(visit.visibility(), task.id(), visit.page())));
    }

    private List<Memory> latest(Visit visit, Head project, @Nullable Kind kind, int limit) {
        return memories.page(
                        visit.space(), MemoryLists.Filter.active(project.scope(), kind), new PageRequest(null, limit))
                .items();
    }

    private Head named(Visit visit) {
        Scope scope = Scope.ofProject(visit.form().required("name"));
        return heads(visit).stream()
                .filter(head -> head.scope().equals(scope))
                .findFirst()
                .orElseThrow(() -> Fields.notFound("project"));
    }

    private List<Head> heads(Visit visit) {
        Map<Scope, Project> registered = projects.all(visit.visibility()).stream()
                .collect(Collectors.toMap(project -> project.shelf().scope(), project -> project));
        Map<Scope, List<String>> aliases = projects.aliases(visit.visibility()).stream()
                .collect(Collectors.groupingBy(
                        alias -> alias.shelf().scope(),
                        Collectors.mapping(alias -> ProjectNames.nameOf(alias.alias()), Collectors.toList())));
        return shelves.scopes(visit.visibility()).stream()
                .filter(scope -> !ProjectNames.nameOf(scope).isEmpty())
                .map(scope -> new Head(
                        scope,
                        ProjectNames.nameOf(scope),
                        registered.get(scope),
                        aliases.getOrDefault(scope, List.of())))
                .toList();
    }
}
