package dev.cairn.domain.context;

import dev.cairn.core.archive.Span;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores which items the hooks added to each session, and which of them the user marked as unhelpful. The rows contain
 * ids but no text.
 */
@Singleton
class ShownItemRepository {
    /**
     * The SQL columns for the part of a turn that a row quotes. Erasing words shifts the offsets in a turn, so for a
     * turn with erased words the span covers all of the remaining text.
     */
    private static final String SPAN = """
            case when t.erased then 0 else i.span_start end as span_start,
            case when t.erased then octet_length(t.content) else i.span_end end as span_end
            """;

    /**
     * A row that refers to a version of a memory, a span of a turn or a checkpoint. A row that refers to none of these
     * records that working memory was shown.
     */
    record InjectionRow(
            long id,
            HookEventKind moment,
            @Nullable MemoryId memory,
            int version,
            @Nullable Long turnId,
            int spanStart,
            int spanEnd,
            @Nullable Long checkpoint,
            boolean unhelpful) {
        @Nullable
        Span span() {
            return turnId == null ? null : new Span(turnId, spanStart, spanEnd);
        }
    }

    private final Database database;

    ShownItemRepository(Database database) {
        this.database = database;
    }

    /**
     * Records that the conversation was given these items, once for each item. An item is skipped if an erasure has
     * locked its memory version, turn or checkpoint, so that the hook never waits.
     */
    void add(AgentConversation conversation, HookEventKind moment, List<ShownItem> items) {
        if (items.isEmpty()) {
            return;
        }
        database.execute(sql -> {
            var batch = sql.prepareBatch("""
                    insert into injections
                        (user_id, conversation_id, session_id, moment, version_id, turn_id, span_start, span_end,
                         checkpoint_id, working_memory)
                    select user_id, c.id, session_id, :moment, v.id, t.id, :start, :end, k.id, :working
                    from agent_conversations c
                    left join (select id from memory_versions where memory_id = :memory and number = :version
                               for key share skip locked) v on true
                    left join (select id from turns where session_id = :session and line = :line
                               for key share skip locked) t on true
                    left join (select id from task_checkpoints where id = :checkpoint
                               for key share skip locked) k on true
                    where c.id = :conversation and (coalesce(v.id, t.id, k.id) is not null or :working) on conflict do nothing
                    """);
            for (ShownItem item : items) {
                var memory = item instanceof ShownItem.MemoryVersion version ? version : null;
                var words = item instanceof ShownItem.TurnWords said ? said : new ShownItem.TurnWords(0, 0, 0, 0);
                batch.bind("conversation", conversation.id())
                        .bind("moment", moment.label())
                        .bind("memory", memory == null ? 0 : memory.memory().value())
                        .bind("version", memory == null ? 0 : memory.version())
                        .bind("session", words.sessionId())
                        .bind("line", words.line())
                        .bind("start", words.start())
                        .bind("end", words.end())
                        .bind("checkpoint", item instanceof ShownItem.TaskCheckpoint task ? task.id() : 0)
                        .bind("working", item instanceof ShownItem.WorkingState)
                        .add();
            }
            batch.execute();
        });
    }

    /** Sets the session id on the conversation's rows that were stored before its first turn was captured. */
    void attach(AgentConversation conversation, long sessionId) {
        database.update(
                "update injections set session_id = ? where conversation_id = ? and session_id is null",
                sessionId,
                conversation.id());
    }

    /**
     * Deletes the user's rows that belong to nothing: their conversation expired before any of its turns was captured.
     */
    void forgetUnattached(long userId) {
        database.update(
                "delete from injections where session_id is null and user_id = ? and conversation_id is null", userId);
    }

    /**
     * Lists the session's rows. The rows from the start of the session come last, since they are much the same in every
     * session.
     */
    List<InjectionRow> of(long userId, long sessionId) {
        return database.list(InjectionRow.class, """
                        select i.id, moment, unhelpful, v.memory_id as memory, v.number as version,
                               i.checkpoint_id as checkpoint, i.turn_id, %s from injections i
                        left join memory_versions v on v.id = i.version_id left join turns t on t.id = i.turn_id
                        where i.session_id = ? and i.user_id = ? order by moment = 'start', i.id
                        """.formatted(SPAN), sessionId, userId);
    }

    /**
     * Sets a row's unhelpful flag. Returns false unless the row belongs to the user's session and refers to a memory or
     * a quote.
     */
    boolean mark(long userId, long sessionId, long id, boolean unhelpful) {
        return database.update("""
                        update injections set unhelpful = ?
                        where id = ? and session_id = ? and user_id = ? and coalesce(version_id, turn_id) is not null
                        """, unhelpful, id, sessionId, userId) > 0;
    }

    /**
     * Returns the items that the user marked as unhelpful in this scope. The passages that a marked memory cites as
     * evidence are included too, or hooks would show those passages in the memory's place.
     */
    ExcludedItems unhelpful(long userId, Scope scope) {
        return new ExcludedItems(database.query(sql -> sql.select("""
                        with marked as (
                            select i.* from injections i join sessions s on s.id = i.session_id
                            join shelves h on h.id = s.shelf_id where i.user_id = ? and unhelpful and h.scope = ?)
                        select v.memory_id, v.number, t.session_id, t.line, %s
                        from (select version_id, turn_id, span_start, span_end from marked
                              union select null, e.turn_id, e.span_start, e.span_end
                              from marked join evidence e using (version_id) join memory_versions v on v.id = version_id
                              where v.kind not in ('episode', 'summary')) i
                        left join memory_versions v on v.id = i.version_id left join turns t on t.id = i.turn_id
                        """.formatted(SPAN), userId, scope.name())
                .<ShownItem>map((row, context) -> row.getObject("memory_id") != null
                        ? new ShownItem.MemoryVersion(new MemoryId(row.getLong("memory_id")), row.getInt("number"))
                        : new ShownItem.TurnWords(
                                row.getLong("session_id"),
                                row.getInt("line"),
                                row.getInt("span_start"),
                                row.getInt("span_end")))
                .list()));
    }
}
