package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.llm.OwnModelRepository;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the summaries that Cairn wrote, and their sources. A database trigger deletes a summary when its source
 * changes.
 */
@Singleton
public class SummaryRepository {
    /**
     * The SQL condition that a session {@code s} is indexed, has turns that no summary covers, and has been silent for
     * {@code :quiet} seconds.
     */
    static final String UNSUMMARISED = """
            s.indexed_through = s.turn_count
            and s.turn_count > coalesce((select through from summarised_sessions where session_id = s.id), 0)
            and (:quiet = 0 or (select at from turns where session_id = s.id and line = s.turn_count)
                               < now() - make_interval(secs => :quiet))
            """;

    private static final String DISTILLED = " not " + DistillationProgressRepository.UNDISTILLED;

    /** The SQL condition {@link #UNSUMMARISED}, for a session {@code s} whose turns are also all distilled. */
    public static final String READY = UNSUMMARISED + " and " + DISTILLED;

    private static final String ACTIVE = """
            select c.*, s.occurred_at, coalesce(u.timezone, 'Z') as timezone from memories m
            join proposals p on p.made_id = m.id
            left join sessions s on s.id = p.session_id
            left join users u on u.id = s.author_id
            cross join lateral (select * from current_memories where id = m.id) c
            where m.derived and m.status = 'active'
            """;

    /**
     * A summary with its session's time and the author's time zone. {@code sessionAt} is null for a project summary.
     */
    public record Summary(Memory memory, @Nullable Instant sessionAt, ZoneId zone) {}

    /**
     * The limits on what a session's summary may contain, and on how long it is valid.
     *
     * @param barredTurns the turns to leave out: those withheld from search, hidden by a request to forget, or cited
     *     only by replaced or expired memories
     * @param until the earliest time at which a memory that cites the session stops being valid
     */
    public record SummaryLimits(
            Set<Long> barredTurns, @Nullable Instant until) {}

    private final Database database;

    SummaryRepository(Database database) {
        this.database = database;
    }

    /**
     * Returns the scope's current LLM-written summaries: first its project summary in each visible space, and then the
     * session summaries, newest first.
     */
    public List<Summary> served(Visibility visibility, Scope scope, int limit) {
        return database.query(sql -> sql.createQuery(ACTIVE + """
                        and m.shelf_id = any (array(select id from shelves where %s and scope = :scope))
                        and coalesce(c.expires_at, 'infinity') > clock_timestamp() and 'llm' = any (c.tags)
                        order by s.occurred_at desc nulls first, m.id desc limit :limit
                        """.formatted(VisibilitySql.scopeRefs("shelves")))
                .bind("visibility", visibility)
                .bind("scope", scope)
                .bind("limit", limit)
                .map((row, context) -> new Summary(
                        MemoryRepository.memory(row, context),
                        SqlTypes.optionalInstant(row, "occurred_at"),
                        ZoneId.of(row.getString("timezone"))))
                .list());
    }

    /** Returns the active summary of the session, or of the scope if {@code sessionId} is null. */
    public Optional<Memory> current(ScopeRef scopeRef, @Nullable Long sessionId) {
        return database.query(sql -> sql.createQuery(ACTIVE + "and m.shelf_id = :shelf and "
                        + (sessionId == null ? "p.session_id is null" : "p.session_id = :session"))
                .bind("shelf", scopeRef)
                .bind("session", sessionId)
                .mapTo(Memory.class)
                .findFirst());
    }

    /** Returns the next page of ids of the sessions that need a summary and have been silent for {@code quiet}. */
    public List<Long> unsummarised(ScopeRef scopeRef, Duration quiet, long after, int limit) {
        return database.query(
                sql -> sql.createQuery("select id from sessions s where shelf_id = :shelf and id > :after and "
                                + UNSUMMARISED + "order by id limit :limit")
                        .bind("shelf", scopeRef)
                        .bind("after", after)
                        .bind("quiet", quiet.toSeconds())
                        .bind("limit", limit)
                        .mapTo(Long.class)
                        .list());
    }

    /** Locks the session and its turns until the transaction ends. Returns false if it has moved to another scope. */
    public boolean hold(Session session) {
        database.update("select from turns where session_id = ? order by id for share", session.id());
        return database.find(
                        Long.class,
                        "select id from sessions where id = ? and shelf_id = ? for share",
                        session.id(),
                        session.scopeRef())
                .isPresent();
    }

    public void markSummarised(Session session) {
        database.update("""
                insert into summarised_sessions values (?, ?)
                on conflict (session_id) do update set through = excluded.through
                """, session.id(), session.turnCount());
    }

    public SummaryLimits limits(Session session) {
        return database.query(sql -> sql.createQuery("""
                        with cited as (
                            select t.id, m.status, least(v.valid_to, v.expires_at) as until,
                                   m.status = 'active' and coalesce(least(v.valid_to, v.expires_at), 'infinity') > now() as holds
                            from turns t join evidence e on e.turn_id = t.id
                            join memory_versions v on v.id = e.version_id join memories m on m.id = v.memory_id
                            where t.session_id = :session)
                        select array(select id from cited group by id
                                     having bool_or(status <> 'deleted' and until <= now()) and not bool_or(holds)
                                     union
                                     select t.id from turns t join index_entries e on e.turn_id = t.id
                                     where t.session_id = :session and e.withheld and e.span_end > e.span_start
                                     union
                                     select t.id from turns t join hidden_spans h on h.turn_id = t.id
                                     where t.session_id = :session) as barred_turns,
                               (select min(until) from cited where holds) as until
                        """)
                .bind("session", session.id())
                .mapTo(SummaryLimits.class)
                .one());
    }

    /**
     * Returns the memories to summarise a project from, most important first. It leaves out pinned and profile
     * memories, which every context has anyway, and reference, low-confidence, tool and third-party memories.
     */
    public List<Memory> leadingMemories(ScopeRef scopeRef, int limit) {
        return database.query(sql -> sql.createQuery(EvolveMemoryRepository.HOLDING + """
                        and c.tier = 'normal' and c.kind <> 'profile' and c.origin in ('user', 'assistant')
                        and c.confidence >= 0.45
                        order by c.importance desc, c.kind in ('decision', 'constraint') desc, c.valid_from desc, c.id desc
                        limit :limit
                        """)
                .bind("shelf", scopeRef)
                .bind("limit", limit)
                .mapTo(Memory.class)
                .list());
    }

    /**
     * Makes the user's sessions due for a summary again if none was ever proposed, as happens when there is no model.
     */
    public void reopenUnwritten(long userId) {
        database.update("""
                delete from summarised_sessions d using sessions s
                where s.id = d.session_id and s.author_id = ? and not exists (select from proposals where session_id = s.id)
                """, userId);
    }

    /**
     * Returns the sessions that this evolve run may summarise. A user's own model gets only that user's fully distilled
     * sessions. The server's LLM gets the sessions that no user's own model handles.
     *
     * @param ownUser the user whose own model the run uses, or null for the server's LLM
     */
    List<Long> forRun(List<Long> sessionIds, @Nullable Long ownUser) {
        String whose =
                ownUser == null ? "not " + OwnModelRepository.SERVES_SESSION : "s.author_id = :user and " + DISTILLED;
        return database.query(sql -> sql.createQuery("select id from sessions s where id = any(:ids) and " + whose)
                .bindArray("ids", Long.class, sessionIds)
                .bind("user", ownUser)
                .mapTo(Long.class)
                .list());
    }

    boolean isPersonal(long spaceId) {
        return database.one(
                Boolean.class, "select exists (select from spaces where id = ? and kind = 'personal')", spaceId);
    }
}
