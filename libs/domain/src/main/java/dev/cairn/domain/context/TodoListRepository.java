package dev.cairn.domain.context;

import dev.cairn.domain.context.BriefRepository.Quotable;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the turns among which an agent's todo list is looked for. It reads no turn's words. */
@Singleton
class TodoListRepository {
    /** A sealed turn's words cannot be matched in SQL, so this many of the latest are taken. */
    private static final int TURNS = 200;

    private final Database database;

    TodoListRepository(Database database) {
        this.database = database;
    }

    /** The quotable turns of these sessions that may be a todo list, newest first; only the author's, if one is given. */
    List<Quotable> todoLists(List<Long> sessionIds, @Nullable Long authorId) {
        return database.query(sql -> sql.createQuery("""
                        select t.id, t.line <= s.indexed_through from sessions s join turns t on t.session_id = s.id
                        where s.id = any (:sessions) and t.role = 'tool' and (t.sealed or t.content like '[todo] %')
                          and coalesce(t.author_id, s.author_id) = coalesce(cast(:author as bigint), t.author_id, s.author_id)
                          and not t.purged and octet_length(t.content) < 4000
                          and not exists (select from index_entries where turn_id = t.id and withheld and span_end > span_start)
                          and not exists (select from hidden_spans where turn_id = t.id)
                        order by t.at desc, t.id desc limit :limit
                        """)
                .bindArray("sessions", Long.class, sessionIds)
                .bind("author", authorId)
                .bind("limit", TURNS)
                .map((row, context) -> new Quotable(row.getLong(1), row.getBoolean(2), false))
                .list());
    }
}
