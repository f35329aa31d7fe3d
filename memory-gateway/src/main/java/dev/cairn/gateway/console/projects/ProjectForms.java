package dev.cairn.gateway.console.projects;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.tasks.Project;
import dev.cairn.domain.tasks.ProjectNames;
import dev.cairn.domain.tasks.ProjectRepository;
import dev.cairn.domain.tasks.ProjectService;
import dev.cairn.domain.tasks.WorkspaceRepository;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.BiFunction;

/** Registers a project, and changes its aliases, workspaces and status. */
@Singleton
class ProjectForms implements ConsolePage {
    private final ProjectService registry;
    private final ProjectRepository projects;
    private final WorkspaceRepository workspaces;
    private final Database database;

    ProjectForms(
            ProjectService registry, ProjectRepository projects, WorkspaceRepository workspaces, Database database) {
        this.registry = registry;
        this.projects = projects;
        this.workspaces = workspaces;
        this.database = database;
    }

    @Override
    public Section section() {
        return Section.PROJECTS;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.post("/projects", this::add),
                change(
                        "/aliases",
                        (project, visit) -> registry.addAlias(
                                visit.caller(), project, visit.form().required("alias"))),
                change(
                        "/aliases/removal",
                        (project, visit) -> projects.removeAlias(
                                project, Scope.ofProject(visit.form().required("alias")))),
                change(
                        "/workspaces/:id/removal",
                        (project, visit) -> workspaces.unbind(project, visit.id("workspace"))),
                change(
                        "/status",
                        (project, visit) ->
                                projects.setArchived(project, visit.form().has("archive"))));
    }

    private PageReply add(PageCall visit) {
        Project project = database.inTransaction(() -> register(visit));
        return PageReply.redirect("/projects/"
                + Form.escape(ProjectNames.nameOf(project.scopeRef().scope())));
    }

    private Route change(String path, BiFunction<Project, PageCall, ?> change) {
        return Route.post("/projects/:name" + path, visit -> {
            database.inTransaction(() -> change.apply(register(visit), visit));
            return visit.back().saying("projects_saved");
        });
    }

    private Project register(PageCall visit) {
        return registry.register(
                        visit.caller(),
                        visit.caller().writable(visit.spaceName()),
                        visit.form().text("name"))
                .project();
    }
}
