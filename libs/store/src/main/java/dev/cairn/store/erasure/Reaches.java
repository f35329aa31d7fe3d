package dev.cairn.store.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.erasure.Reach;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** Turns a {@link Reach} into rows: its shelves, its turns, and the locks that keep other writers out of it. */
@Singleton
public class Reaches {
    private static final String SHELVES = """
            select id from shelves
            where space_id = any(:spaces) and (cardinality(:scopes) = 0 or scope = any(:scopes)) order by id
            """;

    private final Database database;

    Reaches(Database database) {
        this.database = database;
    }

    /** Waits for the jobs that are committing, makes all the others start over, and holds back edits of memories. */
    public void lock(Reach reach) {
        database.execute(sql -> {
            bound(sql, reach, """
                    update spaces set erasure_counter = erasure_counter + 1
                    where id in (select id from spaces where id = any(:spaces) order by id for no key update)
                    returning id
                    """).mapTo(Long.class).list();
        });
        lockShelves(reach);
    }

    /** Whether its user may still write to all of its spaces that exist, which a job that waited cannot assume. */
    public boolean isStillAllowed(Reach reach) {
        return database.query(sql -> bound(sql, reach, """
                select not exists (select from spaces s where id = any(:spaces) and not exists (
                    select from memberships where space_id = s.id and user_id = :user and role <> 'reader'))
                """).mapTo(Boolean.class).one());
    }

    public void lockShelves(Reach reach) {
        database.execute(sql -> bound(sql, reach, SHELVES + "for no key update")
                .mapTo(Long.class)
                .list());
    }

    /** The ids of the session's turns that have not been purged. */
    public List<Long> turnsWithText(Session session) {
        return database.query(
                sql -> sql.select("select id from turns where session_id = ? and not purged", session.id())
                        .mapTo(Long.class)
                        .list());
    }

    /** The ids of its turns, in order, a page at a time. */
    public List<Long> turns(Reach reach, long afterId, int limit) {
        return database.query(sql -> bound(sql, reach, """
                select id from turns
                where id > :after and session_id in (select id from sessions where shelf_id in (%s))
                order by id limit :limit
                """.formatted(SHELVES))
                .bind("after", afterId)
                .bind("limit", limit)
                .mapTo(Long.class)
                .list());
    }

    /** The query, with all that a condition of {@link Rows} may use. */
    static Query query(Handle sql, Reach reach, String query) {
        return bound(sql, reach, query)
                .bindArray(
                        "shelves",
                        Long.class,
                        bound(sql, reach, SHELVES).mapTo(Long.class).list());
    }

    private static Query bound(Handle sql, Reach reach, String query) {
        return sql.createQuery(query)
                .bind("user", reach.userId())
                .bind("published", reach.publications())
                .bindArray("spaces", Long.class, reach.spaces())
                .bindArray("administered", Long.class, reach.administered())
                .bindArray(
                        "scopes",
                        String.class,
                        reach.scopes().stream().map(Scope::name).toList());
    }
}
