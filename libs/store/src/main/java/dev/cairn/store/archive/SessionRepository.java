package dev.cairn.store.archive;

import dev.cairn.core.archive.RedactedConversation;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Metadata;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.index.ForcedIndexPlan;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Stores the archive's sessions, and how far each has been indexed. */
@Singleton
public class SessionRepository {
    private static final String SELECT = """
            select s.*, h.scope from sessions s join shelves h on h.id = s.shelf_id
            where %s
            """.formatted(VisibilitySql.rows("s"));

    /**
     * Selects the given turns' sessions and senders. Wrapping the visibility condition in "is true" keeps PostgreSQL
     * from using an index for it, so rows are looked up by id.
     */
    private static final String WITH_SENDERS = """
            select s.*, (select scope from shelves where id = s.shelf_id), t.ids as turn_ids,
                   (select name from users where id = coalesce(t.author_id, s.author_id)) as sender
            from (select session_id, author_id, array_agg(id) as ids from turns where id = any(:ids) group by 1, 2) t,
                 lateral (select * from sessions where id = t.session_id offset 0) s
            where (%s) is true
            """.formatted(VisibilitySql.rows("s"));

    /** A turn's session and its sender's name. In a team space, the sender may differ from the session's author. */
    public record SessionAndSender(
            Session session, @Nullable String sender) {}

    private final Database database;

    SessionRepository(Database database) {
        this.database = database;
    }

    public Optional<Session> find(Visibility visibility, long id) {
        return Optional.ofNullable(find(visibility, List.of(id)).get(id));
    }

    public Map<Long, Session> find(Visibility visibility, Collection<Long> ids) {
        return select(visibility, "and s.id = any(:ids)", query -> query.bindArray("ids", Long.class, ids)).stream()
                .collect(Collectors.toMap(Session::id, session -> session));
    }

    /** Finds the session and the sender of each turn, by turn id. */
    public Map<Long, SessionAndSender> ofTurns(Visibility visibility, Collection<Long> turnIds) {
        if (turnIds.isEmpty()) {
            return Map.of();
        }
        Map<Long, SessionAndSender> byTurn = new HashMap<>();
        ForcedIndexPlan.list(
                        database,
                        WITH_SENDERS,
                        query -> query.bind("visibility", visibility).bindArray("ids", Long.class, turnIds),
                        row -> Map.entry(
                                List.of((Long[]) row.getArray("turn_ids").getArray()),
                                new SessionAndSender(session(row), row.getString("sender"))))
                .forEach(sent -> sent.getKey().forEach(turnId -> byTurn.put(turnId, sent.getValue())));
        return byTurn;
    }

    /**
     * Finds the sessions with this {@code session_id}, newest first. There may be several, since the id is unique only
     * within one space, scope and source.
     */
    public List<Session> named(Visibility visibility, String externalId, @Nullable String source) {
        String condition = "and s.external_id = :id and s.source = coalesce(:source, s.source) order by s.id desc";
        return select(
                visibility, condition, query -> query.bind("id", externalId).bind("source", source));
    }

    /** Lists the scope's most recent sessions, newest first. */
    public List<Session> latest(Visibility visibility, Scope scope, int limit) {
        String condition = "and h.scope = :scope order by s.occurred_at desc limit :limit";
        return select(visibility, condition, query -> query.bind("scope", scope).bind("limit", limit));
    }

    public void setMetadata(long sessionId, Map<String, Object> metadata) {
        database.update("update sessions set metadata = ? where id = ?", Json.tree(metadata), sessionId);
    }

    public void markIndexed(Session session, int line) {
        database.update(
                "update sessions set indexed_through = greatest(indexed_through, ?) where id = ?", line, session.id());
    }

    /** Locks the session against other appends until the transaction ends, and returns its current state. */
    Session lock(Session session) {
        Visibility space = Visibility.ofSpace(session.scopeRef().spaceId());
        return select(space, "and s.id = :id for no key update of s", query -> query.bind("id", session.id()))
                .get(0);
    }

    /** Finds or starts the session, and keeps others from appending to it until the transaction ends. */
    Session openLocked(ScopeRef scopeRef, long authorId, RedactedConversation conversation, String externalId) {
        return database.query(sql -> sql.createQuery("""
                        insert into sessions (space_id, shelf_id, first_scope, source, external_id, author_id, occurred_at)
                        values (:space, :shelf, :scope, :source, :id, :author, :at)
                        on conflict (space_id, external_id, source, first_scope)
                            do update set turn_count = sessions.turn_count where sessions.author_id = :author
                        returning *, (select scope from shelves where id = shelf_id)
                        """)
                        .bind("space", scopeRef.spaceId())
                        .bind("shelf", scopeRef)
                        .bind("scope", scopeRef.scope())
                        .bind("source", conversation.source())
                        .bind("id", externalId)
                        .bind("author", authorId)
                        .bind("at", conversation.occurredAt())
                        .map((row, context) -> session(row))
                        .findOne())
                .orElseThrow(
                        () -> CairnException.conflict(
                                "session_of_teammate",
                                "A teammate has this session in this space, and only they can add to it. Use another session_id."));
    }

    /**
     * Returns the scope that the session was first sent with. Clients keep sending its turns with that scope, even
     * after the session is moved to another.
     */
    public Scope firstScope(Session session) {
        return database.one(Scope.class, "select first_scope from sessions where id = ?", session.id());
    }

    private List<Session> select(Visibility visibility, String condition, UnaryOperator<Query> bindings) {
        return database.query(sql -> bindings.apply(sql.createQuery(SELECT + condition))
                .bind("visibility", visibility)
                .map((row, context) -> session(row))
                .list());
    }

    private static Session session(ResultSet row) throws SQLException {
        return new Session(
                row.getLong("id"),
                SqlTypes.scopeRef(row),
                row.getLong("author_id"),
                row.getString("source"),
                row.getString("external_id"),
                SqlTypes.instant(row, "occurred_at"),
                row.getInt("turn_count"),
                row.getInt("indexed_through"),
                Metadata.read(row.getString("metadata")));
    }
}
