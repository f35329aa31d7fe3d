package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Lists the turns that are kept from agents because they may hold a planted instruction. Also records the turns that a
 * person has released, which means allowed agents to see.
 */
@Singleton
public class WithheldTurnRepository {
    private final Database database;
    private final SessionRepository sessions;

    WithheldTurnRepository(Database database, SessionRepository sessions) {
        this.sessions = sessions;
        this.database = database;
    }

    public record Entry(long turnId, long sessionId, int line) {}

    /**
     * Lists the withheld turns of the user's own sessions and of the spaces that the user administers, newest first.
     */
    public Page<Entry> page(Visibility visibility, long userId, PageRequest page) {
        long[] administered = visibility.spaces().stream()
                .filter(space -> space.role().includes(SpaceRole.ADMIN))
                .mapToLong(space -> space.id())
                .toArray();
        List<Entry> rows = database.query(sql -> sql.createQuery("""
                        select distinct e.turn_id, e.session_id, e.line
                        from index_entries e join sessions s on s.id = e.session_id
                        where %s and e.withheld and e.span_end > e.span_start and e.turn_id < :before
                          and (s.author_id = :user or s.space_id = any(:administered))
                        order by e.turn_id desc limit :limit
                        """.formatted(VisibilitySql.rows("e")))
                .bind("visibility", visibility)
                .bind("before", page.before())
                .bind("user", userId)
                .bind("administered", administered)
                .bind("limit", page.limit() + 1)
                .mapTo(Entry.class)
                .list());
        return Page.of(rows, page.limit(), Entry::turnId);
    }

    /**
     * Records that the turn with this line number is released. Returns the session, read again from the database under
     * a lock. The session and the turn stay locked until the transaction ends.
     */
    public Session release(Session known, int line) {
        Session session = sessions.lock(known);
        database.update("""
                insert into released_turns
                select id from turns where session_id = ? and line = ? for no key update
                on conflict do nothing
                """, session.id(), line);
        return session;
    }

    public Set<Long> releasedAmong(Collection<Long> turnIds) {
        return database.query(sql -> sql.createQuery("select turn_id from released_turns where turn_id = any(:ids)")
                .bindArray("ids", Long.class, turnIds)
                .mapTo(Long.class)
                .set());
    }
}
