package dev.cairn.domain.ownmodel;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.evolve.EvolveJobs;
import dev.cairn.domain.evolve.SummaryRepository;
import dev.cairn.domain.llm.OwnModelRepository;
import dev.cairn.domain.tasks.SessionProjectRepository;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/**
 * Finds a user's sessions that their own model (an agent host on their machine) has yet to distil into memories, or to
 * summarise.
 */
@Singleton
class OwnModelBacklogRepository {
    /** Selects the user's sessions that may be sent to their own model, each with its last turn {@code t}. */
    private static final String SESSIONS = """
            from sessions s join shelves h on h.id = s.shelf_id and h.scope <> :unassigned
            join spaces p on p.id = s.space_id and p.llm_allowed
            join turns t on t.session_id = s.id and t.line = s.turn_count
            left join distillation_marks m on m.session_id = s.id
            where s.space_id = any(:visibility) and s.author_id = :user and
            """ + OwnModelRepository.SERVES_SESSION;

    /**
     * Leaves out sessions whose distillation job has failed, which is recorded as a due time of infinity. They wait
     * until someone retries that job.
     */
    private static final String NOT_FAILED = " and m.due_at is distinct from 'infinity' ";

    private static final String RECENT = " and (:history or t.at > now() - interval '1 day') ";

    private final Database database;

    OwnModelBacklogRepository(Database database) {
        this.database = database;
    }

    /** A session that needs work, and the time left until that work may start. */
    record WaitingSession(long sessionId, ScopeRef scopeRef, Duration left) {}

    /**
     * Selects the sessions to consider.
     *
     * @param history whether to include sessions that ended more than a day ago
     * @param hurry whether a session is due at once, without waiting for it to go quiet
     */
    record SessionFilter(boolean history, boolean hurry) {}

    /** Returns whether the user has an unfinished job that calls a model. */
    boolean isBusy(long userId) {
        return database.one(Boolean.class, """
                        select exists (select from jobs where lane in ('slow', 'evolve') and user_id = ? and finished_at is null
                                       and (stage in ('distilling', 'reconciling', 'propagating') or kind = ?))
                        """, userId, EvolveJobs.SUMMARIES);
    }

    /** Finds the latest session that is due to be distilled, or else the session that will be due first. */
    Optional<WaitingSession> toDistil(Caller caller, SessionFilter choice) {
        return database.query(sql -> first(
                of(
                        sql,
                        caller,
                        """
                        select s.id, s.shelf_id, s.space_id, h.scope, greatest(
                                   case when s.indexed_through < s.turn_count then 1 else 0 end,
                                   case when not :hurry or m.setbacks > 0 then extract(epoch from m.due_at - now()) end) as seconds
                        """ + SESSIONS + NOT_FAILED + RECENT + " and " + DistillationProgressRepository.UNDISTILLED
                                + " order by seconds, t.at desc limit 1"),
                choice));
    }

    /**
     * Finds the next distilled session that lacks a summary. If a summary job ran on its scope after it became due and
     * wrote none, the session is skipped for a day. {@code quiet} is how long after its last turn a session becomes
     * due.
     */
    Optional<WaitingSession> toSummarise(Caller caller, SessionFilter choice, Duration quiet) {
        return database.query(sql -> first(
                of(sql, caller, """
                        with runs as materialized (
                            select space_id, input ->> 'scope' as scope, created_at from jobs
                            where user_id = :user and space_id = any(:visibility) and status in ('succeeded', 'failed')
                              and kind = :kind and created_at > now() - interval '1 day')
                        select s.id, s.shelf_id, s.space_id, h.scope,
                               greatest(0, extract(epoch from t.at - now()) + :wait) as seconds
                        """ + SESSIONS + RECENT + " and " + SummaryRepository.READY + """
                          and not exists (
                              select from runs where space_id = s.space_id and scope = h.scope
                                and created_at > greatest(s.created_at, t.at + make_interval(secs => :wait)))
                        order by seconds, t.at desc limit 1
                        """)
                        .bind("kind", EvolveJobs.SUMMARIES)
                        .bind("quiet", 0)
                        .bind("wait", quiet.toSeconds()),
                choice));
    }

    private static Query of(Handle sql, Caller caller, String query) {
        return sql.createQuery(query)
                .bind("user", caller.userId())
                .bind("visibility", caller.visibility())
                .bind("unassigned", SessionProjectRepository.WAITING.name());
    }

    private static Optional<WaitingSession> first(Query query, SessionFilter choice) {
        return query.bind("history", choice.history())
                .bind("hurry", choice.hurry())
                .map((row, context) ->
                        new WaitingSession(row.getLong("id"), SqlTypes.scopeRef(row), Duration.ofSeconds((long)
                                Math.ceil(row.getDouble("seconds")))))
                .findOne();
    }
}
