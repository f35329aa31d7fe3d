package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** Selects the scopes, turns and memories that an erasure may touch, and locks out other writers. */
@Singleton
class ErasableRowRepository {
    private static final String SCOPES = """
            select id from shelves
            where space_id = any(:spaces) and (cardinality(:scopes) = 0 or scope = any(:scopes)) order by id
            """;

    /** The SQL condition that a turn {@code t} is within the bounds. */
    private static final String TURN = """
            not t.purged and t.id <= :lastTurn and t.session_id in (
                select id from sessions where shelf_id in (%s) and (author_id = :user or space_id <> all(:ownOnly)))
            """.formatted(SCOPES);

    private static final int LISTED_TURNS = 1_000;

    private final Database database;

    ErasableRowRepository(Database database) {
        this.database = database;
    }

    /**
     * Locks the spaces and scopes. Jobs that are committing finish first, other running jobs start their step again,
     * and edits of memories wait.
     */
    public void lock(ErasurePermissions bounds) {
        database.execute(sql -> {
            bound(sql, bounds, """
                    update spaces set erasure_counter = erasure_counter + 1
                    where id in (select id from spaces where id = any(:spaces) order by id for no key update)
                    returning id
                    """).mapTo(Long.class).list();
        });
        lockScopes(bounds);
    }

    /** Whether the user may still write to all of the erasure's spaces. That may have changed while the job waited. */
    public boolean isStillAllowed(ErasurePermissions bounds) {
        return database.query(
                sql -> bound(sql, bounds, """
                select not exists (select from spaces s where id = any(:spaces) and not exists (
                    select from memberships where space_id = s.id and user_id = :user and role <> 'reader'))
                """).mapTo(Boolean.class).one());
    }

    public void lockScopes(ErasurePermissions bounds) {
        database.execute(sql -> bound(sql, bounds, SCOPES + "for no key update")
                .mapTo(Long.class)
                .list());
    }

    /** The ids of the newest turn and the newest version, so that a preview can leave out whatever comes later. */
    public PreviewCutoff now() {
        return database.query(sql -> sql.select("""
                select (select max(id) from turns), (select max(id) from memory_versions), clock_timestamp() as at
                """)
                .map((row, context) -> new PreviewCutoff(row.getLong(1), row.getLong(2), SqlTypes.instant(row, "at")))
                .one());
    }

    /** The ids of the session's turns that are within the bounds and have not been purged. */
    public List<Long> turnsWithText(ErasurePermissions bounds, Session session) {
        return database.query(
                sql -> bound(sql, bounds, "select id from turns t where session_id = :session and " + TURN)
                        .bind("session", session.id())
                        .mapTo(Long.class)
                        .list());
    }

    /** The ids of the next turns within the bounds, in order. Empty when there are no more. */
    public List<Long> turnsAfter(ErasurePermissions bounds, long afterId) {
        return database.query(sql -> bound(
                        sql,
                        bounds,
                        "select id from turns t where id > :after and " + TURN + "order by id limit :limit")
                .bind("after", afterId)
                .bind("limit", LISTED_TURNS)
                .mapTo(Long.class)
                .list());
    }

    /** Those of the turns that are within the bounds, in order. */
    public List<Long> turnsAmong(ErasurePermissions bounds, Collection<Long> ids) {
        return database.query(
                sql -> bound(sql, bounds, "select id from turns t where id = any(:ids) and " + TURN + "order by id")
                        .bindArray("ids", Long.class, ids)
                        .mapTo(Long.class)
                        .list());
    }

    /**
     * Those of the memories that the erasure may remove. Skips a memory that a teammate contributed to, in spaces
     * limited to the user's own text. Also skips a memory that changed after the preview, unless Cairn derived the
     * change from older data.
     */
    public Set<MemoryId> memoriesAmong(ErasurePermissions bounds, Collection<MemoryId> ids) {
        return database.query(sql -> bound(sql, bounds, """
                select id from memories m
                where id = any(:ids) and (space_id = any(:spaces) or :published and space_id = 0) and not exists (
                    select from memory_versions v where v.memory_id = m.id and (
                        m.space_id = any(:ownOnly) and not coalesce(v.author_id = :user, (
                            select bool_and(s.author_id = :user) from cited_sessions c
                            join sessions s on s.id = c.session_id where c.version_id = v.id), false)
                        or v.id > :lastVersion and not m.derived
                            and coalesce((select max(turn_id) from evidence where version_id = v.id) > :lastTurn, true)))
                """)
                .bindArray("ids", Long.class, ids.stream().map(MemoryId::value).toList())
                .mapTo(MemoryId.class)
                .set());
    }

    /** Creates the query, with every parameter bound that a {@code RowSelection} may use. */
    static Query query(Handle sql, ErasurePermissions bounds, String query) {
        return bound(sql, bounds, query)
                .bindArray(
                        "shelves",
                        Long.class,
                        bound(sql, bounds, SCOPES).mapTo(Long.class).list());
    }

    private static Query bound(Handle sql, ErasurePermissions bounds, String query) {
        PreviewCutoff until = bounds.until();
        return sql.createQuery(query)
                .bind("lastTurn", until == null ? Long.MAX_VALUE : until.turnId())
                .bind("lastVersion", until == null ? Long.MAX_VALUE : until.versionId())
                .bind("until", until == null ? "infinity" : until.at().toString())
                .bindArray("ownOnly", Long.class, bounds.ownOnly())
                .bind("user", bounds.userId())
                .bind("published", bounds.publications())
                .bindArray("spaces", Long.class, bounds.spaces())
                .bindArray("administered", Long.class, bounds.administered())
                .bindArray(
                        "scopes",
                        String.class,
                        bounds.scopes().stream().map(Scope::name).toList());
    }

    /** The memories with a version that rests on this session alone, and the cards that were packed from it. */
    public Set<MemoryId> memoriesFrom(ErasurePermissions bounds, Session session, Collection<Long> allSessions) {
        return database.query(sql -> query(sql, bounds, """
                select v.memory_id from cited_sessions c join memory_versions v on v.id = c.version_id
                where c.session_id = :session and not exists (
                    select from cited_sessions other where other.version_id = v.id and other.session_id <> all(:sessions))
                union select m.id from sessions s
                join shelves h on h.space_id = s.space_id and (h.id = s.shelf_id or h.scope = s.first_scope)
                join memories m on m.shelf_id = h.id
                where s.id = :session and h.id = any(:shelves)
                  and starts_with(m.key, :card) and substr(m.key, length(:card) + 1) ~ '^[0-9a-f]{8}$'
                """)
                .bind("session", session.id())
                .bindArray("sessions", Long.class, allSessions)
                .bind("card", "episode-" + Scope.slug(session.externalId()) + "-")
                .mapTo(MemoryId.class)
                .set());
    }
}
