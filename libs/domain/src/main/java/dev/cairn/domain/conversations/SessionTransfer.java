package dev.cairn.domain.conversations;

import static dev.cairn.domain.spi.ImportChecks.name;
import static dev.cairn.domain.spi.ImportChecks.require;
import static dev.cairn.domain.spi.ImportStepContext.SESSION;

import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Metadata;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.domain.tasks.SessionProjectRepository;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.archive.SessionRepository;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.mapper.RowMapper;

/** Exports each session followed by its turns, and imports the sessions that a space does not have yet. */
@Singleton
class SessionTransfer implements ItemTransfer<SessionItem> {

    private final SessionRepository sessions;
    private final Redactor redactor;
    private final DistillationProgressRepository distilled;
    private final Database database;
    private final TurnTransfer turns;

    SessionTransfer(
            SessionRepository sessions,
            DistillationProgressRepository distilled,
            Redactor redactor,
            Database database,
            TurnTransfer turns) {
        this.redactor = redactor;
        this.sessions = sessions;
        this.distilled = distilled;
        this.database = database;
        this.turns = turns;
    }

    @Override
    public Outcome apply(SessionItem item, ImportStepContext step) {
        Optional<Long> earlier = step.markedId(SESSION, item.ref());
        if (earlier.isPresent()
                && earlier.get() != 0
                && sessions.find(step.space(), earlier.get()).isEmpty()) {
            throw ImportStepContext.erased();
        }
        String query =
                "select id from sessions where space_id = ? and external_id = ? and source = ? and first_scope = ?";
        return earlier.or(() -> database.find(
                        Long.class, query, step.spaceId(), item.sessionId(), item.source(), firstScope(item)))
                .map(id -> step.alreadyStored(id, SESSION, item.ref()))
                .orElseGet(() -> step.add(() -> add(item, step), SESSION, item.ref()));
    }

    private long add(SessionItem session, ImportStepContext step) {
        ScopeRef scopeRef = step.scopeRef(session.scope());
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
                step.userId(),
                session.occurredAt());
        if (firstScope(session).equals(SessionProjectRepository.WAITING)) {
            Long decided = scopeRef.scope().equals(SessionProjectRepository.WAITING) ? null : scopeRef.id();
            String[] named = session.named().stream().map(Scope::name).toArray(String[]::new);
            database.update("""
                    insert into attributions (session_id, space_id, shelf_id, named) values (?, ?, ?, ?)
                    """, id, scopeRef.spaceId(), decided, named);
        }
        sessions.setMetadata(id, session.metadata());
        session.distilled().forEach(run -> distilled.markDone(id, run.first(), run.last(), 0));
        return id;
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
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
                    turns.exportTurns(
                            request, session.getKey(), session.getValue().ref(), out);
                }));
    }

    @Override
    public SessionItem clean(SessionItem session) {
        require(
                session.distilled().stream()
                        .allMatch(
                                run -> run.first() >= 1 && run.first() <= run.last() && run.last() < Integer.MAX_VALUE),
                "Each run in distilled needs 1 <= first <= last.");
        return new SessionItem(
                ItemRefs.checked(session.ref()),
                session.scope(),
                session.firstScope(),
                name("source", session.source()),
                name("session_id", session.sessionId()),
                session.occurredAt(),
                session.distilled(),
                session.named(),
                Metadata.redacted(session.metadata(), redactor));
    }

    private static Scope firstScope(SessionItem session) {
        return Objects.requireNonNullElse(session.firstScope(), session.scope());
    }

    private static SessionItem session(ResultSet row) throws SQLException {
        Scope scope = new Scope(row.getString("scope"));
        Scope first = new Scope(row.getString("first_scope"));
        return new SessionItem(
                row.getString("ref"),
                scope,
                first.equals(scope) ? null : first,
                row.getString("source"),
                row.getString("external_id"),
                SqlTypes.instant(row, "occurred_at"),
                List.of(Json.read(row.getString("distilled"), SessionItem.Lines[].class)),
                SqlTypes.strings(row, "named").stream().map(Scope::new).toList(),
                Metadata.read(row.getString("metadata")));
    }
}
