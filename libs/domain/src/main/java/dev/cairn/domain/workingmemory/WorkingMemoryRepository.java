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
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Stores working memories. Each is private to its user, even in a team's space. */
@Singleton
public class WorkingMemoryRepository {
    /** A session's working memory is deleted after this many idle days, if newer sessions exist. */
    private static final int IDLE_SESSION_DAYS = 90;

    private static final String SELECT = """
            select w.*, s.scope from working_memories w join shelves s on s.id = w.shelf_id
            where %s and w.user_id = :user and s.scope = :scope
            """.formatted(VisibilitySql.rows("w"));

    private final Database database;

    WorkingMemoryRepository(Database database) {
        this.database = database;
    }

    /** Returns the session's working memory, or else the one written last. A null session asks for the latter. */
    public Optional<WorkingMemory> findOwnOrLatest(
            Visibility visibility, long userId, Scope scope, @Nullable String session) {
        return database.query(sql -> sql.createQuery(
                        SELECT + "order by (w.session = :session) is true desc, w.updated_at desc limit 1")
                .bind("visibility", visibility)
                .bind("user", userId)
                .bind("scope", scope)
                .bind("session", session)
                .map(WorkingMemoryRepository::read)
                .findOne());
    }

    /** The one that the session works in: its own, or else the one written with no session named. */
    public Optional<WorkingMemory> findInUse(Visibility visibility, long userId, Scope scope, String session) {
        return database.query(
                sql -> sql.createQuery(SELECT + "and w.session in (:session, :none) order by w.session = :none limit 1")
                        .bind("visibility", visibility)
                        .bind("user", userId)
                        .bind("scope", scope)
                        .bind("session", session)
                        .bind("none", NO_SESSION)
                        .map(WorkingMemoryRepository::read)
                        .findOne());
    }

    /** The working memory that an archived conversation ended with, or else the one stored under its session id. */
    public Optional<WorkingMemory> findForArchivedSession(Visibility visibility, long userId, Session conversation) {
        return database.query(sql -> sql.createQuery(SELECT + """
                        and w.state is not null and (w.ended_session = :id or w.session = :session)
                        order by w.updated_at desc limit 1
                        """)
                .bind("visibility", visibility)
                .bind("user", userId)
                .bind("scope", conversation.scopeRef().scope())
                .bind("id", conversation.id())
                .bind("session", conversation.externalId())
                .map(WorkingMemoryRepository::read)
                .findOne());
    }

    /** Serialises the user's changes on the scope until the transaction ends. There may be no row to lock yet. */
    public void lock(ScopeRef scopeRef, long userId) {
        database.update(
                "select pg_advisory_xact_lock(hashtextextended(?, 0))",
                "working-memory:" + scopeRef.id() + ":" + userId);
    }

    /** Returns the new version. */
    public int write(ScopeRef scopeRef, long userId, String session, WorkState state, int turnWatermark) {
        return database.query(sql -> {
            sql.execute("""
                    delete from working_memories
                    where user_id = ? and shelf_id = ? and session not in (?, ?) and updated_at < now() - make_interval(days => ?)
                    """, userId, scopeRef, session, NO_SESSION, IDLE_SESSION_DAYS);
            return sql.select("""
                            insert into working_memories as w
                                (space_id, shelf_id, user_id, session, state, turn_watermark, version, updated_at)
                            values (?, ?, ?, ?, ?, ?, 1, clock_timestamp())
                            on conflict (user_id, shelf_id, session) do update
                            set state = excluded.state, turn_watermark = excluded.turn_watermark,
                                version = w.version + 1, updated_at = excluded.updated_at
                            returning version
                            """, scopeRef.spaceId(), scopeRef, userId, session, Json.tree(state), turnWatermark)
                    .mapTo(Integer.class)
                    .one();
        });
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

    public void markEnded(WorkingMemory memory, long userId, long conversationId, List<String> finished) {
        database.execute(sql -> sql.createUpdate("""
                        update working_memories set ended_session = :conversation, finished = :finished
                        where user_id = :user and shelf_id = :shelf and session = :session
                        """)
                .bind("conversation", conversationId)
                .bindArray("finished", String.class, finished)
                .bind("user", userId)
                .bind("shelf", memory.scopeRef())
                .bind("session", memory.session())
                .execute());
    }

    private static WorkingMemory read(ResultSet row, StatementContext context) throws SQLException {
        WorkState state = SqlTypes.json(row, "state", WorkState.class);
        return new WorkingMemory(
                SqlTypes.scopeRef(row),
                row.getString("session"),
                Objects.requireNonNullElse(state, WorkState.EMPTY),
                state == null,
                row.getInt("turn_watermark"),
                row.getInt("version"),
                SqlTypes.instant(row, "updated_at"),
                SqlTypes.strings(row, "finished"));
    }
}
