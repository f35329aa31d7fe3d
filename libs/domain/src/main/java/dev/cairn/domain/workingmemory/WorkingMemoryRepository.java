package dev.cairn.domain.workingmemory;

import static dev.cairn.core.work.WorkingMemory.NO_SESSION;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.work.WorkState;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Stores working memories. Each is private to its user, even in a team's space. */
@Singleton
public class WorkingMemoryRepository {
    /** A session's working memory is deleted after this many idle days, if newer sessions exist. */
    private static final int IDLE_SESSION_DAYS = 90;

    private static final String SELECT = """
            select to_jsonb(s) as scope_ref, w.session, coalesce(w.state, :empty) as state, w.state is null as cleared,
                w.turn_watermark, w.version, w.updated_at, w.finished
            from working_memories w join shelves s on s.id = w.shelf_id
            where %s and w.user_id = :user and s.scope = :scope
            """.formatted(VisibilitySql.rows("w"));

    private final Database database;

    WorkingMemoryRepository(Database database) {
        this.database = database;
    }

    /** Finds the session's working memory, or else the one that was written last. A null session always gets the latter. */
    public Optional<WorkingMemory> findOwnOrLatest(
            Visibility visibility, long userId, Scope scope, @Nullable String session) {
        return first(
                visibility,
                userId,
                scope,
                "order by (w.session = :session) is true desc, w.updated_at desc",
                query -> query.bind("session", session));
    }

    /** Finds the session's own working memory, or else the one that was written without a session id. */
    public Optional<WorkingMemory> findInUse(Visibility visibility, long userId, Scope scope, String session) {
        return first(
                visibility,
                userId,
                scope,
                "and w.session in (:session, :none) order by w.session = :none",
                query -> query.bind("session", session).bind("none", NO_SESSION));
    }

    /** Finds the working memory that an archived conversation ended with, or else the one stored under its session id. */
    public Optional<WorkingMemory> findForArchivedSession(Visibility visibility, long userId, Session conversation) {
        return first(
                visibility,
                userId,
                conversation.scopeRef().scope(),
                "and w.state is not null and (w.ended_session = :id or w.session = :session) order by w.updated_at desc",
                query -> query.bind("id", conversation.id()).bind("session", conversation.externalId()));
    }

    /** Serialises the user's changes on the scope until the transaction ends. There may be no row to lock yet. */
    public void lock(ScopeRef scopeRef, long userId) {
        database.update(
                "select pg_advisory_xact_lock(hashtextextended(?, 0))",
                "working-memory:" + scopeRef.id() + ":" + userId);
    }

    /** Stores the state and returns its new version. It also deletes the user's long-idle sessions in the scope. */
    public int write(ScopeRef scopeRef, long userId, String session, WorkState state, int turnWatermark) {
        database.update("""
                delete from working_memories
                where user_id = ? and shelf_id = ? and session not in (?, ?) and updated_at < now() - make_interval(days => ?)
                """, userId, scopeRef, session, NO_SESSION, IDLE_SESSION_DAYS);
        return database.one(
                Integer.class, """
                insert into working_memories as w
                    (space_id, shelf_id, user_id, session, state, turn_watermark, version, updated_at)
                values (?, ?, ?, ?, ?, ?, 1, clock_timestamp())
                on conflict (user_id, shelf_id, session) do update
                set state = excluded.state, turn_watermark = excluded.turn_watermark,
                    version = w.version + 1, updated_at = excluded.updated_at
                returning version
                """, scopeRef.spaceId(), scopeRef, userId, session, Json.tree(state), turnWatermark);
    }

    /**
     * Empties a working memory. Its version number is kept, so that a stale writer's expected version cannot match a
     * later one.
     */
    public void clear(ScopeRef scopeRef, long userId, String session) {
        database.update("""
                insert into working_memories (space_id, shelf_id, user_id, session, turn_watermark, version, updated_at)
                values (?, ?, ?, ?, 0, 0, clock_timestamp())
                on conflict (user_id, shelf_id, session) do update
                set state = null, turn_watermark = 0, updated_at = excluded.updated_at, ended_session = null, finished = '{}'
                """, scopeRef.spaceId(), scopeRef, userId, session);
    }

    /** Records which archived conversation ended the session, and the finished todos that were removed then. */
    public void markEnded(WorkingMemory memory, long userId, long conversationId, List<String> finished) {
        database.update(
                "update working_memories set ended_session = ?, finished = ? where user_id = ? and shelf_id = ? and session = ?",
                conversationId,
                finished.toArray(String[]::new),
                userId,
                memory.scopeRef(),
                memory.session());
    }

    private Optional<WorkingMemory> first(
            Visibility visibility, long userId, Scope scope, String rest, UnaryOperator<Query> values) {
        return database.query(sql -> values.apply(sql.createQuery(SELECT + rest + " limit 1"))
                .bind("empty", Json.tree(WorkState.EMPTY))
                .bind("visibility", visibility)
                .bind("user", userId)
                .bind("scope", scope)
                .mapTo(WorkingMemory.class)
                .findOne());
    }
}
