package dev.cairn.gateway.console.projects;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.Project;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.projects.ProjectRegistry;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.store.Database;
import dev.cairn.store.task.Projects;
import dev.cairn.store.task.Workspaces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.BiFunction;

/** Registers a project, and changes its aliases, workspaces and status. */
@Singleton
class ProjectForms implements ConsolePage {
    private final ProjectRegistry registry;
    private final Projects projects;
    private final Workspaces workspaces;
    private final Database database;

    ProjectForms(ProjectRegistry registry, Projects projects, Workspaces workspaces, Database database) {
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

    private Reply add(Visit visit) {
        Project project = database.inTransaction(() -> register(visit));
        return Reply.redirect(
                "/projects/" + Form.escape(ProjectNames.nameOf(project.shelf().scope())));
    }

    private Route change(String path, BiFunction<Project, Visit, ?> change) {
        return Route.post("/projects/:name" + path, visit -> {
            database.inTransaction(() -> change.apply(register(visit), visit));
            return visit.back().saying("projects_saved");
        });
    }

    private Project register(Visit visit) {
        return registry.register(
                        visit.caller(),
                        visit.caller().writable(visit.spaceName()),
                        visit.form().text("name"))
                .project();
    }
}
