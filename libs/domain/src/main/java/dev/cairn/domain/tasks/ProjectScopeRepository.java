package dev.cairn.domain.tasks;

import dev.cairn.core.scope.ProjectOrigin;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Digests;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The scope that each of a user's projects was given, and what else is known about a scope's name. */
@Singleton
class ProjectScopeRepository {
    private static final String USERS_SPACES = "(select space_id from memberships where user_id = :user)";

    private final Database database;

    ProjectScopeRepository(Database database) {
        this.database = database;
    }

    /** A project, under the name that a caller knows it by. Only its hash is stored. */
    record ProjectKey(ProjectOrigin origin, Scope name) {
        byte[] hash() {
            return Digests.of(String.join("\n", origin.host(), origin.path(), name.name()));
        }
    }

    /** A project that already uses a scope. {@code own} tells the user's from a teammate's. */
    record ScopeOwner(boolean sameProject, boolean own) {}

    /**
     * What the user's spaces hold under a scope.
     *
     * @param own whether their personal space has it, or they have had a conversation in it
     * @param any whether any of their spaces has it
     * @param remotes of the checkouts in which its tasks were worked on
     */
    record ScopeUsage(boolean own, boolean any, List<String> remotes) {}

    public Optional<Scope> find(long userId, ProjectKey key) {
        return database.find(
                Scope.class, "select scope from project_scopes where user_id = ? and origin = ?", userId, key.hash());
    }

    /** The projects that the user and their teammates have in a scope. Other users' projects do not count as a clash. */
    public List<ScopeOwner> owners(long userId, ProjectKey key, Scope scope) {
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

    /** The scopes that any user has for a remote. Paths are not compared, since they mean nothing on another machine. */
    public List<Scope> scopesOfRemote(ProjectKey key) {
        return database.list(
                Scope.class, "select distinct scope from project_scopes where origin = ? and hosted", key.hash());
    }

    public ScopeUsage usage(long userId, Scope scope) {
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

    /** Keeps others from giving a project a scope until the transaction ends. */
    public void lock() {
        database.update("select pg_advisory_xact_lock(hashtext('cairn.project_scopes'))");
    }

    public void add(long userId, ProjectKey key, Scope scope) {
        database.update(
                "insert into project_scopes (user_id, origin, hosted, scope) values (?, ?, ?, ?)",
                userId,
                key.hash(),
                key.origin().isRemote(),
                scope);
    }
}
