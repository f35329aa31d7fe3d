package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Metadata;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.domain.tasks.AttributionRepository;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.space.SpaceKeyRepository;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads sessions and turns for an export, and stores imported sessions. */
@Singleton
class SessionTransferRepository {
    private final Database database;
    private final TurnRepository archive;
    private final SpaceKeyRepository keys;

    SessionTransferRepository(Database database, TurnRepository archive, SpaceKeyRepository keys) {
        this.database = database;
        this.archive = archive;
        this.keys = keys;
    }

    private record Place(
            long id,
            int line,
            @Nullable String externalId,
            Role role,
            Instant at,
            boolean excluded,
            boolean released,
            List<Integer> dismissed,
            boolean withheld) {}

    void export(ExportRequest request, Consumer<ExportItem> out) {
        String query = """
                select s.*, s.id as position, %s as ref, h.scope, coalesce(a.named, '{}') as named,
                    coalesce((select json_agg(json_build_object('first', lower(run), 'last', upper(run) - 1))
                        from unnest(m.done) run), '[]') as distilled
                from sessions s join shelves h on h.id = s.shelf_id
                left join attributions a on a.session_id = s.id
                left join distillation_marks m on m.session_id = s.id
                where %s
                """.formatted(TablePager.ref("s"), request.rows("s"));
        TablePager.pages(
                database,
                query,
                request.owner(),
                (row, context) -> Map.entry(row.getLong("id"), session(row)),
                page -> {
                    for (Map.Entry<Long, SessionItem> session : page) {
                        out.accept(session.getValue());
                        exportTurns(
                                request, session.getKey(), session.getValue().ref(), out);
                    }
                });
    }

    private void exportTurns(ExportRequest request, long sessionId, String ref, Consumer<ExportItem> out) {
        TablePager.pages(database, """
                select id, line, line as position, external_id, role, at,
                    exists (select from excluded_turns where turn_id = id) as excluded,
                    exists (select from released_turns where turn_id = id) as released,
                    array(select span_start from dismissed_statements where turn_id = id order by 1) as dismissed,
                    exists (select from index_entries e
                            where e.turn_id = turns.id and e.withheld and e.span_end > e.span_start) as withheld
                from turns where session_id = ?
                """, sessionId, SqlTypes.rows(Place.class), places -> {
            Map<Long, Place> byId = places.stream().collect(Collectors.toMap(Place::id, place -> place));
            for (List<Long> ids : archive.split(places.stream().map(Place::id).toList(), TurnRepository.PAGE_BYTES)) {
                Map<Long, Turn> turns = archive.turns(Visibility.ofSpace(request.spaceId()), ids);
                for (long id : ids) {
                    Place place = Objects.requireNonNull(byId.get(id));
                    Turn turn = turns.get(place.id());
                    String text = turn == null ? "" : turn.text();
                    out.accept(new TurnItem(
                            ref,
                            place.line(),
                            place.externalId(),
                            place.role(),
                            turn == null ? null : turn.speaker(),
                            place.at(),
                            place.withheld() && !request.byPerson() ? LineReader.WITHHELD : text,
                            place.excluded(),
                            place.released(),
                            place.dismissed()));
                }
            }
        });
    }

    /** The session that a conversation sent under the same names would go to. */
    public Optional<Long> find(long spaceId, SessionItem session) {
        return database.find(
                Long.class,
                "select id from sessions where space_id = ? and external_id = ? and source = ? and first_scope = ?",
                spaceId,
                session.sessionId(),
                session.source(),
                firstScope(session));
    }

    public long add(ScopeRef scopeRef, SessionItem session, long authorId) {
        long id = database.one(
                Long.class,
                """
                        insert into sessions (space_id, shelf_id, first_scope, source, external_id, author_id, occurred_at)
                        values (?, ?, ?, ?, ?, ?, ?) returning id
                        """,
                scopeRef.spaceId(),
                scopeRef,
                firstScope(session),
                session.source(),
                session.sessionId(),
                authorId,
                session.occurredAt());
        if (firstScope(session).equals(AttributionRepository.WAITING)) {
            database.execute(sql -> sql.createUpdate("""
                            insert into attributions (session_id, space_id, shelf_id, named)
                            values (:id, :space, case when :decided then :shelf end, :named)
                            """)
                    .bind("id", id)
                    .bind("space", scopeRef.spaceId())
                    .bind("decided", !scopeRef.scope().equals(AttributionRepository.WAITING))
                    .bind("shelf", scopeRef)
                    .bindArray(
                            "named",
                            String.class,
                            session.named().stream().map(Scope::name).toList())
                    .execute());
        }
        return id;
    }

    /**
     * The line at which the session holds this turn. Turns are matched by fields that erasure leaves, so an erased turn
     * is found too.
     */
    public Optional<Integer> lineHolding(Session session, TurnItem turn) {
        return database.query(sql -> sql.createQuery("""
                        select line from turns where session_id = :session and external_id = :id
                        union all
                        select line from turns
                        where session_id = :session and line = :line and role = :role and (hash = :hash or at = :at)
                            and (external_id is null or cast(:id as text) is null)
                        """)
                .bind("session", session.id())
                .bind("id", turn.id())
                .bind("line", turn.line())
                .bind("role", turn.role())
                .bind(
                        "hash",
                        keys.hash(session.scopeRef().spaceId()).of(turn.role().label(), turn.content()))
                .bind("at", turn.at())
                .mapTo(Integer.class)
                .findFirst());
    }

    public void exclude(Session session, int line) {
        database.update(
                "insert into excluded_turns select id from turns where session_id = ? and line = ?",
                session.id(),
                line);
    }

    private static Scope firstScope(SessionItem session) {
        return Objects.requireNonNullElse(session.firstScope(), session.scope());
    }

    private static SessionItem session(ResultSet row) throws SQLException {
        Scope first = new Scope(row.getString("first_scope"));
        return new SessionItem(
                row.getString("ref"),
                TablePager.scope(row),
                first.equals(TablePager.scope(row)) ? null : first,
                row.getString("source"),
                row.getString("external_id"),
                SqlTypes.instant(row, "occurred_at"),
                List.of(Json.read(row.getString("distilled"), SessionItem.Lines[].class)),
                TablePager.scopes(row, "named"),
                Metadata.read(row.getString("metadata")));
    }

    void dismiss(Session session, int line, int start) {
        database.update(
                "insert into dismissed_statements select id, ? from turns where session_id = ? and line = ?",
                start,
                session.id(),
                line);
    }
}
