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
    /** A session's working memory expires after this many idle days. The user's next write in the scope deletes it. */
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

    /**
     * Finds the session's working memory. If it has none, or {@code session} is null, finds the working memory that the
     * user wrote last in this scope.
     */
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

    /**
     * Finds the working memory of an archived conversation. It is either linked to the conversation by {@link
     * #markEnded}, or stored under the same session id. If both exist, the newer is returned.
     */
    public Optional<WorkingMemory> findForArchivedSession(Visibility visibility, long userId, Session conversation) {
        return first(
                visibility,
                userId,
                conversation.scopeRef().scope(),
                "and w.state is not null and (w.ended_session = :id or w.session = :session) order by w.updated_at desc",
                query -> query.bind("id", conversation.id()).bind("session", conversation.externalId()));
    }

    /**
     * Locks the user's working memories in this scope until the transaction ends. It takes an advisory lock, because
     * there may be no row to lock yet.
     */
    public void lock(ScopeRef scopeRef, long userId) {
        database.update(
                "select pg_advisory_xact_lock(hashtextextended(?, 0))",
                "working-memory:" + scopeRef.id() + ":" + userId);
    }

    /**
     * Stores the state and returns its new version. It also deletes the user's working memories of other named sessions
     * in this scope that have been idle for {@link #IDLE_SESSION_DAYS} days.
     */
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
     * Empties a working memory. The row stays so that version numbers do not start again, which could let a writer with
     * an old version number pass the version check.
     */
    public void clear(ScopeRef scopeRef, long userId, String session) {
        database.update("""
                insert into working_memories (space_id, shelf_id, user_id, session, turn_watermark, version, updated_at)
                values (?, ?, ?, ?, 0, 0, clock_timestamp())
                on conflict (user_id, shelf_id, session) do update
                set state = null, turn_watermark = 0, updated_at = excluded.updated_at, ended_session = null, finished = '{}'
                """, scopeRef.spaceId(), scopeRef, userId, session);
    }

    /**
     * Records that the working memory's session has ended. It stores the id of the session's archived conversation, and
     * the finished todos that were removed at the end.
     */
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
