package dev.cairn.domain.context;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * Selects the memories, sessions and turns that the session-start context and the timeline may use. It also stores
 * which quotes a person dismissed: {@link UserStatement}s (sentences from prompts) and excerpts of the last session. It
 * returns the ids of turns but never their text.
 */
@Singleton
class StartContextRepository {
    /** The most memories that are read, which is far more than can be shown. */
    private static final int MEMORIES = 300;

    /** The most bytes of the user's prompts that are read, newest first. */
    private static final int PROMPT_BYTES = 800_000;

    /**
     * The most turns that are read in search of a todo list. SQL cannot tell whether an encrypted turn is a todo list,
     * so every short encrypted tool turn is a candidate.
     */
    private static final int TODO_TURNS = 200;

    /** Selects the start and end of the text that a dismissal hides, as {@link #dismissed} describes it. */
    private static final String DISMISSED_SPAN = """
            case when t.erased then 0 else d.span_start end,
            case when t.erased then octet_length(t.content) else d.span_start + 1 end""";

    /**
     * The SQL condition that turn {@code t} may be quoted. The turn must not be purged or very long. No part of it may
     * be withheld as a planted instruction, or hidden by a request to forget.
     */
    private static final String QUOTABLE = """
            not t.purged and octet_length(t.content) < 40000
            and not exists (select from index_entries where turn_id = t.id and withheld and span_end > span_start)
            and not exists (select from hidden_spans where turn_id = t.id)
            """;

    /** The SQL condition that turn {@code t} is evidence for a deleted, archived, ended or untrusted memory. */
    private static final String RETRACTED = """
            exists (select from evidence c join memory_versions v on v.id = c.version_id
                    join memories m on m.id = v.memory_id
                    where c.turn_id = t.id
                      and (m.status in ('deleted', 'archived') or least(v.valid_to, v.expires_at) <= now()
                           or v.origin in ('tool', 'third_party')))
            """;

    /**
     * A turn that may be quoted.
     *
     * @param screened whether indexing has checked it for planted instructions
     * @param first whether it is the first thing that the user said in its session
     */
    record QuotableTurn(long turnId, boolean screened, boolean first) {}

    /**
     * A row of {@code dismissed_statements} normally holds the offset at which a statement starts. This value instead
     * marks a turn that is dismissed as an excerpt of the last session. The value is stored, so it must not change.
     */
    private static final int EXCERPT_MARKER = -1;

    private final Database database;

    StartContextRepository(Database database) {
        this.database = database;
    }

    /**
     * Lists the current memories of the scope and of global, most important first, except those from tools or third
     * parties.
     */
    List<Memory> memories(Visibility visibility, Scope scope) {
        return database.query(sql -> sql.createQuery("""
                        select * from current_memories c
                        where shelf_id = any (array(select id from shelves where %s and scope in (:scope, 'global')))
                          and status = 'active' and origin in ('user', 'assistant') and tier <> 'reference'
                          and (tier = 'pinned' or kind not in ('episode', 'summary'))
                          and valid_from <= statement_timestamp()
                          and coalesce(least(valid_to, expires_at), 'infinity') > statement_timestamp()
                        order by tier = 'pinned' desc, kind in ('constraint', 'profile') desc, kind = 'preference' desc,
                                 kind = 'decision' desc, importance desc, origin = 'user' desc, valid_from desc, id desc
                        limit :limit
                        """.formatted(VisibilitySql.scopeRefs("shelves")))
                .bind("visibility", visibility)
                .bind("scope", scope)
                .bind("limit", MEMORIES)
                .map(MemoryRepository::memory)
                .list());
    }

    /** Lists the sessions that were active in the period, the latest first. A null argument means no filter. */
    List<Long> sessions(
            Visibility visibility,
            @Nullable Scope scope,
            @Nullable Long authorId,
            @Nullable Instant since,
            @Nullable Instant until,
            int limit) {
        return database.query(sql -> sql.createQuery("""
                        select s.id from sessions s join turns t on t.session_id = s.id and t.line = s.turn_count
                        where s.shelf_id = any (array(
                                  select id from shelves where %s and %s))
                          and s.author_id = coalesce(cast(:author as bigint), s.author_id)
                          and t.at >= coalesce(cast(:since as timestamptz), '-infinity')
                          and s.occurred_at < coalesce(cast(:until as timestamptz), 'infinity')
                        order by t.at desc, s.id desc limit :limit
                        """.formatted(
                                VisibilitySql.scopeRefs("shelves"),
                                scope == null ? VisibilitySql.unnamed("scope") : "scope = :scope"))
                .bind("visibility", visibility)
                .bind("scope", scope == null ? null : scope.name())
                .bind("author", authorId)
                .bind("since", since == null ? null : since.toString())
                .bind("until", until == null ? null : until.toString())
                .bind("limit", limit)
                .mapTo(Long.class)
                .list());
    }

    /**
     * Lists the user turns of these sessions, newest first. If an author is given, only that author's turns are listed.
     */
    List<QuotableTurn> prompts(Collection<Long> sessionIds, @Nullable Long authorId) {
        return database.query(sql -> sql.createQuery("""
                        select t.id, screened, first from (
                            select t.id, t.at, t.line <= s.indexed_through as screened,
                                   t.line = min(t.line) over (partition by s.id) as first,
                                   sum(least(octet_length(t.content), 40000)) over (order by t.at desc, t.id desc) as bytes
                            from sessions s join turns t on t.session_id = s.id
                            where s.id = any (:sessions) and t.role = 'user'
                              and coalesce(t.author_id, s.author_id)
                                  = coalesce(cast(:author as bigint), t.author_id, s.author_id)) said
                        join turns t on t.id = said.id
                        where bytes <= :bytes and %s order by said.at desc, said.id desc
                        """.formatted(QUOTABLE))
                .bindArray("sessions", Long.class, sessionIds)
                .bind("author", authorId)
                .bind("bytes", PROMPT_BYTES)
                .map(StartContextRepository::quotable)
                .list());
    }

    /** Lists a session's first user turns or, with {@code fromEnd}, its last user and assistant turns, latest first. */
    List<QuotableTurn> speech(long sessionId, boolean fromEnd, int limit) {
        return database.query(sql -> sql.select(
                        """
                        select t.id, t.line <= s.indexed_through, false from sessions s join turns t on t.session_id = s.id
                        where s.id = ? and t.role %s and coalesce(t.author_id, s.author_id) = s.author_id
                          and %s and not %s
                        order by t.line %s limit ?
                        """.formatted(
                                fromEnd ? "<> 'tool'" : "= 'user'", QUOTABLE, RETRACTED, fromEnd ? "desc" : "asc"),
                        sessionId,
                        limit)
                .map(StartContextRepository::quotable)
                .list());
    }

    /**
     * Lists the quotable turns of these sessions that may be a todo list, newest first. If an author is given, only
     * that author's turns are listed.
     */
    List<QuotableTurn> todoLists(List<Long> sessionIds, @Nullable Long authorId) {
        return database.query(sql -> sql.createQuery("""
                        select t.id, t.line <= s.indexed_through, false from sessions s join turns t on t.session_id = s.id
                        where s.id = any (:sessions) and t.role = 'tool' and (t.sealed or t.content like '[todo] %%')
                          and coalesce(t.author_id, s.author_id) = coalesce(cast(:author as bigint), t.author_id, s.author_id)
                          and octet_length(t.content) < 4000 and %s
                        order by t.at desc, t.id desc limit :limit
                        """.formatted(QUOTABLE))
                .bindArray("sessions", Long.class, sessionIds)
                .bind("author", authorId)
                .bind("limit", TODO_TURNS)
                .map(StartContextRepository::quotable)
                .list());
    }

    /** Maps each of these turns to the assistant's turn that it replies to, if that turn may be quoted. */
    Map<Long, QuotableTurn> answered(Collection<Long> turnIds) {
        return database.query(sql -> sql.createQuery("""
                        select t.id, t.line <= s.indexed_through, false, reply.id
                        from turns reply join sessions s on s.id = reply.session_id,
                             lateral (select * from turns where session_id = s.id and line < reply.line and role <> 'tool'
                                      order by line desc limit 1) t
                        where reply.id = any (:turns) and t.role = 'assistant' and %s and not %s
                        """.formatted(QUOTABLE, RETRACTED))
                .bindArray("turns", Long.class, turnIds)
                .map((row, context) -> Map.entry(row.getLong(4), quotable(row, context)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /**
     * Finds the spans of these turns that memories cite as evidence, by turn id. Memories that were deleted, or came
     * from a tool or a third party, always count. With {@code evenCurrent}, other memories count too, except for
     * episodes, summaries and those that wait for review.
     */
    Map<Long, List<Span>> cited(Collection<Long> turnIds, boolean evenCurrent) {
        return spans("""
                select c.turn_id, c.span_start, c.span_end
                from evidence c join memory_versions v on v.id = c.version_id join memories m on m.id = v.memory_id
                where c.turn_id = any (:turns)
                  and (m.status = 'deleted' or v.origin in ('tool', 'third_party')
                       or %s and m.status <> 'candidate' and v.kind not in ('episode', 'summary'))
                """.formatted(evenCurrent), turnIds);
    }

    /**
     * Finds the first character of each dismissed statement in these turns, by turn id. Erasing words shifts a turn's
     * offsets, so for a turn with erased words the span covers the whole turn.
     */
    Map<Long, List<Span>> dismissed(Collection<Long> turnIds) {
        return spans("""
                select d.turn_id, %s
                from dismissed_statements d join turns t on t.id = d.turn_id
                where d.turn_id = any (:turns) and d.span_start >= 0
                """.formatted(DISMISSED_SPAN), turnIds);
    }

    /** Like {@link #dismissed}, for every turn of these sessions. */
    List<ShownItem> dismissedInSessions(List<Long> sessionIds) {
        return sessionIds.isEmpty()
                ? List.of()
                : database.query(sql -> sql.createQuery("""
                                select t.session_id, t.line, %s
                                from dismissed_statements d join turns t on t.id = d.turn_id
                                where t.session_id = any (:sessions) and d.span_start >= 0
                                """.formatted(DISMISSED_SPAN))
                        .bindArray("sessions", Long.class, sessionIds)
                        .<ShownItem>map((row, context) ->
                                new ShownItem.TurnWords(row.getLong(1), row.getInt(2), row.getInt(3), row.getInt(4)))
                        .list());
    }

    /** Maps each span to the id of the search index entry in which it begins. Spans with no entry are left out. */
    Map<Span, Long> entries(List<Span> spans) {
        return database.query(sql -> sql.createQuery("""
                        select n, e.id from unnest(:turns, :starts) with ordinality given (turn_id, start, n),
                            lateral (select id from index_entries where turn_id = given.turn_id and span_end > given.start
                                     order by ordinal limit 1) e
                        """)
                .bindArray("turns", Long.class, spans.stream().map(Span::turnId).toList())
                .bindArray(
                        "starts", Integer.class, spans.stream().map(Span::start).toList())
                .map((row, context) -> Map.entry(spans.get(row.getInt(1) - 1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** Maps the id of each indexed memory version to the id of its index entry. */
    Map<Long, Long> versionEntries(List<Long> versionIds) {
        return database.query(
                sql -> sql.createQuery("select version_id, id from index_entries where version_id = any (:versions)")
                        .bindArray("versions", Long.class, versionIds)
                        .map((row, context) -> Map.entry(row.getLong(1), row.getLong(2)))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    void dismissStatement(Span span) {
        insertDismissal(span.turnId(), span.start());
    }

    void dismissExcerpt(long turnId) {
        insertDismissal(turnId, EXCERPT_MARKER);
    }

    /** Returns the ids of the session's turns that were dismissed as excerpts. */
    List<Long> dismissedExcerpts(long sessionId) {
        return database.list(Long.class, """
                select turn_id from dismissed_statements d join turns t on t.id = d.turn_id
                where t.session_id = ? and d.span_start = ?
                """, sessionId, EXCERPT_MARKER);
    }

    private void insertDismissal(long turnId, int spanStart) {
        database.update(
                "insert into dismissed_statements select id, ? from turns where id = ? on conflict do nothing",
                spanStart,
                turnId);
    }

    private Map<Long, List<Span>> spans(String query, Collection<Long> turnIds) {
        return database.query(sql -> sql.createQuery(query)
                .bindArray("turns", Long.class, turnIds)
                .map((row, context) -> new Span(row.getLong(1), row.getInt(2), row.getInt(3)))
                .collect(Collectors.groupingBy(Span::turnId)));
    }

    private static QuotableTurn quotable(ResultSet row, StatementContext context) throws SQLException {
        return new QuotableTurn(row.getLong(1), row.getBoolean(2), row.getBoolean(3));
    }
}
