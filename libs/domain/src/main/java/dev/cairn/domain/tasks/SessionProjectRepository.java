package dev.cairn.domain.tasks;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.tasks.SessionProjectService.WaitingSession;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/**
 * Stores which project each session was assigned to. It covers sessions that were sent with the scope {@code auto},
 * which asks Cairn to work out the project, and sessions that a person has moved.
 */
@Singleton
public class SessionProjectRepository {

    /** The scope that holds a session until its project is known. There it is searchable, but not distilled. */
    public static final Scope WAITING = new Scope("agent:unassigned");

    private final Database database;

    SessionProjectRepository(Database database) {
        this.database = database;
    }

    /** Whether a session's project has been decided, and the projects that its user turns have mentioned so far. */
    public record Attribution(boolean decided, List<Scope> named) {}

    /** Adds {@code named} to the projects that the session's user turns have mentioned, and returns the result. */
    public Attribution addMentionedProjects(Session session, List<Scope> named) {
        return database.one(
                Attribution.class,
                """
                insert into attributions as a (session_id, space_id, named) values (?, ?, ?)
                on conflict (session_id) do update
                set named = array(select distinct unnest(a.named || excluded.named) order by 1)
                returning named, shelf_id is not null as decided
                """,
                session.id(),
                session.scopeRef().spaceId(),
                named.stream().map(Scope::name).toArray(String[]::new));
    }

    /**
     * Locks the session against new turns until the transaction ends. Returns false, and locks nothing, if the session
     * is not visible or has no row in {@code attributions}.
     */
    public boolean lock(Visibility visibility, long sessionId) {
        return database.find(Long.class, """
                        select s.id from sessions s join attributions a on a.session_id = s.id
                        where s.space_id = any(?) and s.id = ? for no key update of s
                        """, visibility, sessionId).isPresent();
    }

    /**
     * Returns the scope that a session was first sent with, before any move. If the author has several sessions with
     * this source and id, the newest is used.
     */
    public Optional<Scope> firstScope(long spaceId, long authorId, String source, String externalId) {
        return database.find(Scope.class, """
                        select first_scope from sessions
                        where space_id = ? and external_id = ? and source = ? and author_id = ? order by id desc limit 1
                        """, spaceId, externalId, source, authorId);
    }

    /** Lists the sessions that have no project yet, oldest first. */
    public Page<WaitingSession> waiting(Visibility visibility, PageRequest page) {
        List<WaitingSession> rows =
                database.list(WaitingSession.class, """
                select s.id as archive_id, s.external_id as session_id, s.source, sp.name as space, s.occurred_at,
                    s.turn_count as turns, a.named
                from attributions a join sessions s on s.id = a.session_id join spaces sp on sp.id = a.space_id
                where a.space_id = any(?) and a.shelf_id is null and a.session_id > ? order by a.session_id limit ?
                """, visibility, page.after(), page.limit() + 1);
        return Page.of(rows, page.limit(), WaitingSession::archiveId);
    }

    public void decide(Session session, ScopeRef scopeRef) {
        database.update("update attributions set shelf_id = ? where session_id = ?", scopeRef, session.id());
    }

    /**
     * Moves the session to the scope that {@link #decide} stored, and resets its indexing so that it is indexed again.
     */
    public void move(long sessionId) {
        database.update("""
                update sessions s set shelf_id = a.shelf_id, indexed_through = 0
                from attributions a where a.session_id = s.id and s.id = ? and a.shelf_id <> s.shelf_id
                """, sessionId);
    }
}
