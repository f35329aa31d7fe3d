package dev.cairn.domain.tasks;

import dev.cairn.core.scope.ProjectOrigin;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Digests;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Stores the scope that each of a user's projects was given, and looks up who else uses a scope's name. */
@Singleton
class ProjectScopeRepository {
    private static final String USERS_SPACES = "(select space_id from memberships where user_id = :user)";

    private final Database database;

    ProjectScopeRepository(Database database) {
        this.database = database;
    }

    /**
     * Identifies a project by its origin (git remote or folder) and the name that a caller uses for it. Only a hash of
     * the two is stored.
     */
    record ProjectKey(ProjectOrigin origin, Scope name) {
        byte[] hash() {
            return Digests.of(String.join("\n", origin.host(), origin.path(), name.name()));
        }
    }

    /**
     * A project that already uses a scope.
     *
     * @param sameProject whether it is the project that was asked about
     * @param own true for the user's project, and false for a teammate's
     */
    record ScopeOwner(boolean sameProject, boolean own) {}

    /**
     * How a scope is already used in the user's spaces.
     *
     * @param own whether the user's personal space has the scope, or the user has had a conversation in it
     * @param any whether any of the user's spaces has the scope
     * @param remotes the git remotes of the workspaces that are bound to the scope's project
     */
    record ScopeUsage(boolean own, boolean any, List<String> remotes) {}

    Optional<Scope> find(long userId, ProjectKey key) {
        return database.find(
                Scope.class, "select scope from project_scopes where user_id = ? and origin = ?", userId, key.hash());
    }

    /**
     * Lists the projects that the user and their teammates have in a scope. Other users' projects cannot clash, so they
     * are left out.
     */
    List<ScopeOwner> owners(long userId, ProjectKey key, Scope scope) {
        return database.query(sql -> sql.createQuery("""
                        select distinct origin = :origin as same_project, user_id = :user as own from project_scopes
                        where scope = :scope and user_id in (select user_id from memberships where space_id in %s)
                        """.formatted(USERS_SPACES))
                .bind("origin", key.hash())
                .bind("user", userId)
                .bind("scope", scope)
                .mapTo(ScopeOwner.class)
                .list());
    }

    /**
     * Lists the scopes that any user has been given for this project, if its origin is a git remote. A project known
     * only by its folder gets an empty list, since a path means nothing on another machine.
     */
    List<Scope> scopesOfRemote(ProjectKey key) {
        return database.list(
                Scope.class, "select distinct scope from project_scopes where origin = ? and hosted", key.hash());
    }

    ScopeUsage usage(long userId, Scope scope) {
        return database.query(sql -> sql.createQuery("""
                        with named as (
                            select id, space_id from shelves where scope = :scope and space_id in %1$s
                            union select shelf_id, space_id from project_aliases where alias = :scope and space_id in %1$s
                        )
                        select exists (select from named n join spaces s on s.id = n.space_id where s.kind = 'personal')
                               or exists (select from named n join sessions s on s.shelf_id = n.id where s.author_id = :user)
                               as own,
                               exists (select from named) as any,
                               array(select distinct remote from named n join workspaces w on w.shelf_id = n.id
                                     where remote like '%%.%%/%%') as remotes
                        """.formatted(USERS_SPACES))
                .bind("user", userId)
                .bind("scope", scope)
                .mapTo(ScopeUsage.class)
                .one());
    }

    /** Takes the lock that serialises the assignment of scopes until the transaction ends. */
    void lock() {
        database.update("select pg_advisory_xact_lock(hashtext('cairn.project_scopes'))");
    }

    void add(long userId, ProjectKey key, Scope scope) {
        database.update(
                "insert into project_scopes (user_id, origin, hosted, scope) values (?, ?, ?, ?)",
                userId,
                key.hash(),
                key.origin().isRemote(),
                scope);
    }
}
