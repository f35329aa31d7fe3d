package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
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

    /** Selects the ids of the turns that the erasure may touch. */
    private static final String TURNS = """
            select id from turns t where not t.purged and t.id <= :lastTurn and t.session_id in (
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
    public void lock(ErasurePermissions allowed) {
        list(Long.class, allowed, Map.of(), """
                update spaces set erasure_counter = erasure_counter + 1
                where id in (select id from spaces where id = any(:spaces) order by id for no key update)
                returning id
                """);
        lockScopes(allowed);
    }

    /** Whether the user may still write to all of the erasure's spaces. That may have changed while the job waited. */
    public boolean isStillAllowed(ErasurePermissions allowed) {
        return list(Long.class, allowed, Map.of(), """
                select id from spaces s where id = any(:spaces) and not exists (
                    select from memberships where space_id = s.id and user_id = :user and role <> 'reader')
                """).isEmpty();
    }

    public void lockScopes(ErasurePermissions allowed) {
        list(Long.class, allowed, Map.of(), SCOPES + "for no key update");
    }

    /**
     * Returns the current time and the ids of the newest turn and memory version. An erasure that is confirmed after a
     * preview leaves alone whatever came after this cutoff.
     */
    public PreviewCutoff now() {
        return database.one(PreviewCutoff.class, """
                select (select max(id) from turns) as turn_id, (select max(id) from memory_versions) as version_id,
                       clock_timestamp() as at
                """);
    }

    /** Lists the ids of the session's erasable turns. */
    public List<Long> turnsWithText(ErasurePermissions allowed, Session session) {
        return list(Long.class, allowed, Map.of("session", session.id()), TURNS + "and session_id = :session");
    }

    /** Lists the ids of the next erasable turns in order. The list is empty when there are no more. */
    public List<Long> turnsAfter(ErasurePermissions allowed, long afterId) {
        String query = TURNS + "and id > :after order by id limit :limit";
        return list(Long.class, allowed, Map.of("after", afterId, "limit", LISTED_TURNS), query);
    }

    /** Returns those of the given turn ids that the erasure may touch, in order. */
    public List<Long> turnsAmong(ErasurePermissions allowed, Collection<Long> ids) {
        String query = TURNS + "and id = any(:ids) order by id";
        return list(Long.class, allowed, Map.of("ids", ids.toArray(Long[]::new)), query);
    }

    /**
     * Returns those of the given memories that the erasure may remove. In a space where it is limited to the user's own
     * text, a memory that a teammate contributed to is left out. So is a memory that changed after the preview, unless
     * Cairn derived the memory itself or the new version cites only turns from before the preview.
     */
    public Set<MemoryId> memoriesAmong(ErasurePermissions allowed, Collection<MemoryId> ids) {
        return database.query(sql -> bound(sql, allowed, """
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

    /** Creates the query, with every parameter bound that a {@code ErasureRowSelection} may use. */
    static Query query(Handle sql, ErasurePermissions allowed, String query) {
        List<Long> scopeIds = bound(sql, allowed, SCOPES).mapTo(Long.class).list();
        return bound(sql, allowed, query).bindArray("shelves", Long.class, scopeIds);
    }

    private <T> List<T> list(Class<T> type, ErasurePermissions allowed, Map<String, ?> values, String query) {
        return database.query(
                sql -> bound(sql, allowed, query).bindMap(values).mapTo(type).list());
    }

    private static Query bound(Handle sql, ErasurePermissions allowed, String query) {
        PreviewCutoff until = allowed.until();
        return sql.createQuery(query)
                .bind("lastTurn", until == null ? Long.MAX_VALUE : until.turnId())
                .bind("lastVersion", until == null ? Long.MAX_VALUE : until.versionId())
                .bind("until", until == null ? "infinity" : until.at().toString())
                .bindArray("ownOnly", Long.class, allowed.ownOnly())
                .bind("user", allowed.userId())
                .bind("published", allowed.publications())
                .bindArray("spaces", Long.class, allowed.spaces())
                .bindArray("administered", Long.class, allowed.administered())
                .bindArray(
                        "scopes",
                        String.class,
                        allowed.scopes().stream().map(Scope::name).toList());
    }

    /**
     * Finds the memories that were made from this session. These are its episode cards (memories that sum it up), and
     * each memory with a version that cites it and no session outside {@code allSessions}.
     */
    public Set<MemoryId> memoriesFrom(ErasurePermissions allowed, Session session, Collection<Long> allSessions) {
        return database.query(sql -> query(sql, allowed, """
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
