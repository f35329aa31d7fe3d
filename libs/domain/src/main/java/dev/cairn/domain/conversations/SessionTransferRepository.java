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
import org.jdbi.v3.core.mapper.RowMapper;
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

    private record TurnRow(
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
        RowMapper<Map.Entry<Long, SessionItem>> mapper = (row, context) -> Map.entry(row.getLong("id"), session(row));
        TablePager.pages(
                database,
                query,
                request.owner(),
                mapper,
                page -> page.forEach(session -> {
                    out.accept(session.getValue());
                    exportTurns(request, session.getKey(), session.getValue().ref(), out);
                }));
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
                """, sessionId, SqlTypes.rows(TurnRow.class), rows -> {
            Map<Long, TurnRow> byId = rows.stream().collect(Collectors.toMap(TurnRow::id, row -> row));
            for (List<Long> ids : archive.split(rows.stream().map(TurnRow::id).toList(), TurnRepository.PAGE_BYTES)) {
                Map<Long, Turn> turns = archive.turns(Visibility.ofSpace(request.spaceId()), ids);
                for (long id : ids) {
                    TurnRow row = Objects.requireNonNull(byId.get(id));
                    Turn turn = turns.get(row.id());
                    String text = turn == null ? "" : turn.text();
                    out.accept(new TurnItem(
                            ref,
                            row.line(),
                            row.externalId(),
                            row.role(),
                            turn == null ? null : turn.speaker(),
                            row.at(),
                            row.withheld() && !request.byPerson() ? LineReader.WITHHELD : text,
                            row.excluded(),
                            row.released(),
                            row.dismissed()));
                }
            }
        });
    }

    /** Finds the stored session with the same session id, source and first scope. */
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
        String insert = """
                insert into sessions (space_id, shelf_id, first_scope, source, external_id, author_id, occurred_at)
                values (?, ?, ?, ?, ?, ?, ?) returning id
                """;
        long id = database.one(
                Long.class,
                insert,
                scopeRef.spaceId(),
                scopeRef,
                firstScope(session),
                session.source(),
                session.sessionId(),
                authorId,
                session.occurredAt());
        if (firstScope(session).equals(AttributionRepository.WAITING)) {
            Long decided = scopeRef.scope().equals(AttributionRepository.WAITING) ? null : scopeRef.id();
            String[] named = session.named().stream().map(Scope::name).toArray(String[]::new);
            database.update("""
                    insert into attributions (session_id, space_id, shelf_id, named) values (?, ?, ?, ?)
                    """, id, scopeRef.spaceId(), decided, named);
        }
        return id;
    }

    /**
     * Finds the line at which the session already has this turn. Only fields that survive an erasure are compared, so
     * an erased turn is found too.
     */
    public Optional<Integer> findLine(Session session, TurnItem turn) {
        byte[] hash = keys.hash(session.scopeRef().spaceId()).of(turn.role().label(), turn.content());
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
                .bind("hash", hash)
                .bind("at", turn.at())
                .mapTo(Integer.class)
                .findFirst());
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
