package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Registered projects and their aliases. */
@Singleton
class ProjectRepository {

    /** What {@link #project} reads, for a query that has {@code projects p} and {@code shelves h}. */
    static final String COLUMNS = " p.shelf_id, p.space_id, h.scope, p.name, p.archived ";

    private static final String SELECT = "select" + COLUMNS
            + "from projects p join shelves h on h.id = p.shelf_id where" + VisibilitySql.scopeRefs("h");

    private final Database database;

    ProjectRepository(Database database) {
        this.database = database;
    }

    public List<Project> all(Visibility visibility) {
        return database.query(sql -> sql.createQuery(SELECT + "order by h.scope, p.space_id")
                .bind("visibility", visibility)
                .map((row, context) -> project(row))
                .list());
    }

    /** The project in each visible space that has it. */
    public List<Project> withScope(Visibility visibility, Scope scope) {
        return database.query(sql -> sql.createQuery(SELECT + "and h.scope = :scope order by p.space_id")
                .bind("visibility", visibility)
                .bind("scope", scope)
                .map((row, context) -> project(row))
                .list());
    }

    /** A user's own aliases come before their teams'. */
    public List<ProjectAlias> aliases(Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select a.alias, a.shelf_id, a.space_id, h.scope
                        from project_aliases a join shelves h on h.id = a.shelf_id join spaces s on s.id = a.space_id
                        where %s order by s.kind <> 'personal', a.space_id, a.alias
                        """.formatted(VisibilitySql.scopeRefs("h")))
                .bind("visibility", visibility)
                .map((row, context) -> new ProjectAlias(new Scope(row.getString("alias")), SqlTypes.scopeRef(row)))
                .list());
    }

    /** Keeps others from adding a name or an alias to the space until the transaction ends. Take it before a project's. */
    public void lockNames(long spaceId) {
        database.update("select from pg_advisory_xact_lock(hashtextextended('project names', ?))", spaceId);
    }

    /** Serialises changes to the project's tasks and workspaces until the transaction ends; returns it as it now is. */
    public Project lock(Project project) {
        return database.query(sql -> sql.createQuery(SELECT + "and p.shelf_id = :shelf for no key update of p")
                .bind("visibility", Visibility.ofSpace(project.spaceId()))
                .bind("shelf", project.scopeRef())
                .map((row, context) -> project(row))
                .one());
    }

    public Project add(ScopeRef scopeRef, String name) {
        database.update(
                "insert into projects (shelf_id, space_id, name) values (?, ?, ?)", scopeRef, scopeRef.spaceId(), name);
        return new Project(scopeRef, name, false);
    }

    public Project setArchived(Project project, boolean archived) {
        database.update("update projects set archived = ? where shelf_id = ?", archived, project.scopeRef());
        return new Project(project.scopeRef(), project.name(), archived);
    }

    public void addAlias(Project project, Scope alias) {
        database.update(
                "insert into project_aliases (space_id, alias, shelf_id) values (?, ?, ?)",
                project.spaceId(),
                alias,
                project.scopeRef());
    }

    public boolean removeAlias(Project project, Scope alias) {
        return database.update(
                        "delete from project_aliases where shelf_id = ? and alias = ?", project.scopeRef(), alias)
                > 0;
    }

    static Project project(ResultSet row) throws SQLException {
        return new Project(SqlTypes.scopeRef(row), row.getString("name"), row.getBoolean("archived"));
    }
}
