package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.text.Sentences;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages through one space's conversations, leaving out those whose words are all gone. */
@Singleton
public class SessionListRepository {
    private static final int OPENING_CHARS = 2000;
    private static final String FIRST_TURN =
            "(select id from turns where session_id = s.id and not purged %s order by line limit 1)";

    private final Database database;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final ForgetRequestRepository hidden;

    SessionListRepository(
            Database database, SessionRepository sessions, TurnRepository archive, ForgetRequestRepository hidden) {
        this.database = database;
        this.sessions = sessions;
        this.archive = archive;
        this.hidden = hidden;
    }

    /** A session with the start of the user's first turn, or else of anybody's. */
    public record Opened(Session session, Turn opening) {}

    /** The one stored last comes first. A null scope is every scope. */
    public Page<Opened> page(Space space, @Nullable Scope scope, PageRequest page) {
        List<Long> openings = database.query(sql -> sql.createQuery(
                        """
                        select o.id from sessions s, lateral (select coalesce(%s, %s) as id offset 0) o
                        where s.space_id = :space and s.id < :before and o.id is not null %s
                        order by s.id desc limit :limit
                        """.formatted(
                                        FIRST_TURN.formatted("and role = 'user'"),
                                        FIRST_TURN.formatted(""),
                                        scope == null
                                                ? ""
                                                : "and s.shelf_id = (select id from shelves where space_id = :space and scope = :scope)"))
                .bind("space", space.whole().id())
                .bind("scope", scope == null ? null : scope.name())
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .mapTo(Long.class)
                .list());
        List<Turn> turns = archive.pages(Visibility.of(space), openings)
                .flatMap(read -> hidden.veil(read).stream())
                .map(turn -> turn.saying(Sentences.head(turn.text(), OPENING_CHARS), turn.speaker()))
                .toList();
        Map<Long, Session> byId = sessions.find(
                Visibility.of(space), turns.stream().map(Turn::sessionId).toList());
        List<Opened> rows = turns.stream()
                .sorted(Comparator.comparingLong(Turn::sessionId).reversed())
                .flatMap(
                        turn -> Stream.ofNullable(byId.get(turn.sessionId())).map(session -> new Opened(session, turn)))
                .toList();
        return Page.of(rows, page.limit(), row -> row.session().id());
    }
}
