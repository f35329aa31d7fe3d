package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.List;

/** Stores registered projects and their aliases. */
@Singleton
class ProjectRepository {

    /** The columns of a {@link Project}, for a query that joins {@code projects p} and {@code shelves h}. */
    static final String COLUMNS = " to_jsonb(h) as scope_ref, p.name, p.archived ";

    private static final String SELECT = "select" + COLUMNS
            + "from projects p join shelves h on h.id = p.shelf_id where" + VisibilitySql.scopeRefs("h");

    private final Database database;

    ProjectRepository(Database database) {
        this.database = database;
    }

    List<Project> all(Visibility visibility) {
        return database.query(sql -> sql.createQuery(SELECT + "order by h.scope, p.space_id")
                .bind("visibility", visibility)
                .mapTo(Project.class)
                .list());
    }

    /** Finds the project with this scope in each visible space that has one. */
    List<Project> withScope(Visibility visibility, Scope scope) {
        return database.query(sql -> sql.createQuery(SELECT + "and h.scope = :scope order by p.space_id")
                .bind("visibility", visibility)
                .bind("scope", scope)
                .mapTo(Project.class)
                .list());
    }

    /** Lists the visible aliases, those of the personal space first. */
    List<ProjectAlias> aliases(Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select a.alias, to_jsonb(h) as scope_ref
                        from project_aliases a join shelves h on h.id = a.shelf_id join spaces s on s.id = a.space_id
                        where %s order by s.kind <> 'personal', a.space_id, a.alias
                        """.formatted(VisibilitySql.scopeRefs("h")))
                .bind("visibility", visibility)
                .mapTo(ProjectAlias.class)
                .list());
    }

    /**
     * Locks the space's project names and aliases until the transaction ends. Take this lock before a project's lock.
     */
    void lockNames(long spaceId) {
        database.update("select from pg_advisory_xact_lock(hashtextextended('project names', ?))", spaceId);
    }

    /** Locks the project's tasks and workspaces until the transaction ends, and returns the project's current state. */
    Project lock(Project project) {
        return database.query(sql -> sql.createQuery(SELECT + "and p.shelf_id = :shelf for no key update of p")
                .bind("visibility", Visibility.ofSpace(project.spaceId()))
                .bind("shelf", project.scopeRef())
                .mapTo(Project.class)
                .one());
    }

    Project add(ScopeRef scopeRef, String name) {
        database.update(
                "insert into projects (shelf_id, space_id, name) values (?, ?, ?)", scopeRef, scopeRef.spaceId(), name);
        return new Project(scopeRef, name, false);
    }

    Project setArchived(Project project, boolean archived) {
        database.update("update projects set archived = ? where shelf_id = ?", archived, project.scopeRef());
        return new Project(project.scopeRef(), project.name(), archived);
    }

    void addAlias(Project project, Scope alias) {
        database.update(
                "insert into project_aliases (space_id, alias, shelf_id) values (?, ?, ?)",
                project.spaceId(),
                alias,
                project.scopeRef());
    }

    boolean removeAlias(Project project, Scope alias) {
        return database.update(
                        "delete from project_aliases where shelf_id = ? and alias = ?", project.scopeRef(), alias)
                > 0;
    }
}
