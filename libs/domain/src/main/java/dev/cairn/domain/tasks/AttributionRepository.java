package dev.cairn.domain.tasks;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;

/** The sessions that were sent with no project, and what has been decided for each. */
@Singleton
public class AttributionRepository {

    /** Where such a session is kept until its project is known. It is searchable there, and not distilled. */
    public static final Scope WAITING = new Scope("agent:unassigned");

    private final Database database;

    AttributionRepository(Database database) {
        this.database = database;
    }

    /** {@code named} are the projects that the session's user turns have named so far. */
    public record Attribution(long sessionId, boolean decided, List<Scope> named) {}

    /** Adds to the projects that the session has named. */
    public Attribution note(Session session, List<Scope> named) {
        return database.query(sql -> sql.createQuery("""
                        insert into attributions as a (session_id, space_id, named) values (:session, :space, :named)
                        on conflict (session_id) do update
                        set named = array(select distinct unnest(a.named || excluded.named) order by 1)
                        returning *
                        """)
                .bind("session", session.id())
                .bind("space", session.scopeRef().spaceId())
                .bindArray(
                        "named", String.class, named.stream().map(Scope::name).toList())
                .map(AttributionRepository::attribution)
                .one());
    }

    /** Keeps others from appending to the session until the transaction ends. False if it was sent with a scope. */
    public boolean lock(Visibility visibility, long sessionId) {
        return database.query(sql -> sql.select("""
                        select s.id from sessions s join attributions a on a.session_id = s.id
                        where s.space_id = any(?) and s.id = ? for no key update of s
                        """, visibility, sessionId)
                .mapTo(Long.class)
                .findOne()
                .isPresent());
    }

    /** The scope that the author's latest session of this name was first sent with. */
    public Optional<Scope> firstScope(long spaceId, long authorId, String source, String externalId) {
        return database.query(sql -> sql.select("""
                        select first_scope from sessions
                        where space_id = ? and external_id = ? and source = ? and author_id = ? order by id desc limit 1
                        """, spaceId, externalId, source, authorId)
                .mapTo(Scope.class)
                .findOne());
    }

    /** Oldest first. */
    public Page<Attribution> waiting(Visibility visibility, PageRequest page) {
        List<Attribution> rows = database.query(sql -> sql.select("""
                        select * from attributions where space_id = any(?) and shelf_id is null and session_id > ?
                        order by session_id limit ?
                        """, visibility, page.after(), page.limit() + 1)
                .map(AttributionRepository::attribution)
                .list());
        return Page.of(rows, page.limit(), Attribution::sessionId);
    }

    public void decide(Session session, ScopeRef scopeRef) {
        database.execute(sql ->
                sql.execute("update attributions set shelf_id = ? where session_id = ?", scopeRef, session.id()));
    }

    /** Puts the session on the scope that was decided on, to be indexed there from its start. */
    public void move(long sessionId) {
        database.execute(sql -> sql.execute("""
                update sessions s set shelf_id = a.shelf_id, indexed_through = 0
                from attributions a where a.session_id = s.id and s.id = ? and a.shelf_id <> s.shelf_id
                """, sessionId));
    }

    private static Attribution attribution(ResultSet row, StatementContext context) throws SQLException {
        return new Attribution(
                row.getLong("session_id"),
                row.getObject("shelf_id") != null,
                SqlTypes.strings(row, "named").stream().map(Scope::new).toList());
    }
}
