package dev.cairn.domain.tasks;

import static dev.cairn.domain.spi.ImportChecks.require;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ProjectItem;
import dev.cairn.store.Database;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Exports and imports registered projects with their aliases. */
@Singleton
class ProjectTransfer implements ItemTransfer<ProjectItem> {
    private final ProjectRepository projects;
    private final ScopeRepository scopes;
    private final ProjectService projectService;
    private final Database database;

    ProjectTransfer(
            ProjectRepository projects, ScopeRepository scopes, ProjectService projectService, Database database) {
        this.database = database;
        this.projectService = projectService;
        this.projects = projects;
        this.scopes = scopes;
    }

    @Override
    public Outcome apply(ProjectItem item, ImportStepContext step) {
        projects.lockNames(step.spaceId());
        Map<Scope, Scope> meanings = new HashMap<>();
        projects.aliases(step.space())
                .forEach(alias -> meanings.put(alias.alias(), alias.scopeRef().scope()));
        if (meanings.containsKey(item.scope())) {
            throw CairnException.conflict("alias_conflict", "Its name is an alias of another project in this space.");
        }
        List<Scope> aliases = new ArrayList<>();
        for (Scope alias : new LinkedHashSet<>(item.aliases())) {
            if (!meanings.containsKey(alias)
                    && !alias.equals(item.scope())
                    && scopes.find(step.spaceId(), alias).isEmpty()) {
                aliases.add(alias);
            } else if (!meanings.getOrDefault(alias, alias).equals(item.scope())) {
                step.leaveOut("alias_conflict", "One of its aliases means another project in this space.");
            }
        }
        Optional<Project> known = find(item.scope(), step);
        if (known.isPresent() && aliases.isEmpty()) {
            return Outcome.UNCHANGED;
        }
        step.write(() -> {
            Project project = known.orElseGet(() ->
                    projects.setArchived(projects.add(step.scopeRef(item.scope()), item.name()), item.archived()));
            aliases.forEach(alias -> projects.addAlias(project, alias));
        });
        return known.isPresent() ? Outcome.UPDATED : Outcome.ADDED;
    }

    Optional<Project> find(Scope scope, ImportStepContext step) {
        return projects.withScope(step.space(), scope).stream().findFirst();
    }

    /**
     * Locks the project so that its tasks can be imported. If the import file did not list the project, it is
     * registered first.
     */
    Project open(Scope scope, ImportStepContext step) {
        projects.lockNames(step.spaceId());
        return projects.lock(find(scope, step)
                .orElseGet(() -> projects.add(step.scopeRef(scope), ProjectNameResolver.nameOf(scope))));
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        TablePager.items(database, """
                select p.*, p.shelf_id as position, h.scope,
                    array(select alias from project_aliases where shelf_id = p.shelf_id order by alias) as aliases
                from projects p join shelves h on h.id = p.shelf_id where %s
                """.formatted(request.rows("p")), request.owner(), ProjectItem.class, out);
    }

    @Override
    public ProjectItem clean(ProjectItem project) {
        requireProject(project.scope());
        project.aliases().forEach(ProjectTransfer::requireProject);
        return new ProjectItem(
                project.scope(),
                projectService.validName("name", project.name()),
                project.archived(),
                project.aliases());
    }

    static void requireProject(Scope scope) {
        require(scope.name().startsWith("repo:"), "A project's scope and aliases start with repo:.");
    }
}
