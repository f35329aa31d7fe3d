package dev.cairn.domain.tasks;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The sessions that were sent with no project, and what has been decided for each. */
@Singleton
public class AttributionRepository {

    /** The scope that holds a session until its project is known. There it is searchable, but not distilled. */
    public static final Scope WAITING = new Scope("agent:unassigned");

    private final Database database;

    AttributionRepository(Database database) {
        this.database = database;
    }

    /** {@code named} are the projects that the session's user turns have named so far. */
    public record Attribution(long sessionId, boolean decided, List<Scope> named) {}

    /** Adds to the projects that the session has named. */
    public Attribution addMentionedProjects(Session session, List<Scope> named) {
        return database.query(sql -> sql.createQuery("""
                        insert into attributions as a (session_id, space_id, named) values (:session, :space, :named)
                        on conflict (session_id) do update
                        set named = array(select distinct unnest(a.named || excluded.named) order by 1)
                        returning *, shelf_id is not null as decided
                        """)
                .bind("session", session.id())
                .bind("space", session.scopeRef().spaceId())
                .bindArray(
                        "named", String.class, named.stream().map(Scope::name).toList())
                .mapTo(Attribution.class)
                .one());
    }

    /** Keeps others from appending to the session until the transaction ends. False if it was sent with a scope. */
    public boolean lock(Visibility visibility, long sessionId) {
        return database.find(Long.class, """
                        select s.id from sessions s join attributions a on a.session_id = s.id
                        where s.space_id = any(?) and s.id = ? for no key update of s
                        """, visibility, sessionId).isPresent();
    }

    /** The scope that the author's latest session of this name was first sent with. */
    public Optional<Scope> firstScope(long spaceId, long authorId, String source, String externalId) {
        return database.find(Scope.class, """
                        select first_scope from sessions
                        where space_id = ? and external_id = ? and source = ? and author_id = ? order by id desc limit 1
                        """, spaceId, externalId, source, authorId);
    }

    /** Oldest first. */
    public Page<Attribution> waiting(Visibility visibility, PageRequest page) {
        List<Attribution> rows = database.list(Attribution.class, """
                        select *, false as decided from attributions where space_id = any(?) and shelf_id is null and session_id > ?
                        order by session_id limit ?
                        """, visibility, page.after(), page.limit() + 1);
        return Page.of(rows, page.limit(), Attribution::sessionId);
    }

    public void decide(Session session, ScopeRef scopeRef) {
        database.update("update attributions set shelf_id = ? where session_id = ?", scopeRef, session.id());
    }

    /** Moves the session to the scope that was decided on, and marks it to be indexed again. */
    public void move(long sessionId) {
        database.update("""
                update sessions s set shelf_id = a.shelf_id, indexed_through = 0
                from attributions a where a.session_id = s.id and s.id = ? and a.shelf_id <> s.shelf_id
                """, sessionId);
    }
}
