package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Metadata;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.text.Sentences;
import dev.cairn.store.Database;
import dev.cairn.store.RowFilter;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages through conversations, leaving out any whose text has all been purged or erased. */
@Singleton
public class SessionListRepository {
    private static final int OPENING_CHARS = 300;
    private static final int READ_CHARS = 2000;
    private static final String IN_SCOPE =
            "and s.shelf_id = (select id from shelves where space_id = :space and scope = :scope)";

    private final Database database;
    private final SessionRepository sessions;
    private final TurnRepository archive;

    SessionListRepository(Database database, SessionRepository sessions, TurnRepository archive) {
        this.database = database;
        this.sessions = sessions;
        this.archive = archive;
    }

    /** Lists sessions, the most recently stored first. A null scope means every scope. */
    public Page<ListedSession> page(Space space, @Nullable Scope scope, PageRequest page) {
        String query = """
                select o.id from sessions s, lateral (select coalesce(
                    (select id from turns where session_id = s.id and not purged and role = 'user' order by line limit 1),
                    (select id from turns where session_id = s.id and not purged order by line limit 1)) as id offset 0) o
                where s.space_id = :space and s.id < :before and o.id is not null %s
                order by s.id desc limit :limit
                """.formatted(scope == null ? "" : IN_SCOPE);
        List<Long> firstTurns = database.query(sql -> sql.createQuery(query)
                .bind("space", space.whole().id())
                .bind("scope", scope)
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .mapTo(Long.class)
                .list());
        Map<Long, String> openings = new LinkedHashMap<>();
        archive.withoutHiddenWords(Visibility.of(space), firstTurns)
                .forEach(turn -> openings.put(
                        turn.sessionId(),
                        Sentences.shorten(Sentences.head(turn.text(), READ_CHARS), OPENING_CHARS + 1)));
        Map<Long, Session> byId = sessions.find(Visibility.of(space), openings.keySet());
        List<ListedSession> rows = openings.entrySet().stream()
                .flatMap(opening -> Stream.ofNullable(byId.get(opening.getKey()))
                        .map(session -> new ListedSession(session, opening.getValue())))
                .toList();
        return Page.of(rows, page.limit(), row -> row.session().id());
    }

    /** Lists the visible sessions in which some turn passes the filter, the most recently stored first. */
    public Page<SessionSummary> summaries(
            Visibility visibility, @Nullable Scope scope, RowFilter only, PageRequest page) {
        List<SessionSummary> rows = database.query(sql -> only.bind(sql.createQuery("""
                        select s.*, h.scope, said.* from sessions s join shelves h on h.id = s.shelf_id,
                            lateral (select count(*) as turns, max(at) as last_turn_at from turns
                                     where session_id = s.id and not purged) said
                        where %s %s and s.id < :before
                          and exists (select from turns t where t.session_id = s.id and not t.purged and %s)
                        order by s.id desc limit :limit
                        """.formatted(
                                VisibilitySql.scopeRefs("h"),
                                scope == null ? "" : "and h.scope = :scope",
                                RowFilter.said("t"))))
                .bind("visibility", visibility)
                .bind("scope", scope == null ? null : scope.name())
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .map((row, context) -> new SessionSummary(
                        row.getLong("id"),
                        row.getString("external_id"),
                        row.getString("source"),
                        new Scope(row.getString("scope")),
                        visibility.space(row.getLong("space_id")).name(),
                        row.getInt("turns"),
                        SqlTypes.instant(row, "occurred_at"),
                        SqlTypes.instant(row, "last_turn_at"),
                        Metadata.read(row.getString("metadata"))))
                .list());
        return Page.of(rows, page.limit(), SessionSummary::archiveId);
    }
}
