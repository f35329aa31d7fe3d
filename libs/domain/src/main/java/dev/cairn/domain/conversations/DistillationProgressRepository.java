package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.llm.OwnModelRepository;
import dev.cairn.domain.llm.WaitingPromptRepository;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Records, by line number, which turns of each session have been distilled into memories (the column {@code done}) and
 * which are pending (the column {@code owed}). A session is <em>due</em> from the time at which {@link #claimDue} may
 * pick it for a job that distils its pending turns. The payer is the user who is charged for the LLM's tokens.
 */
@Singleton
public class DistillationProgressRepository {
    /**
     * The SQL condition that the session {@code s} has an unpurged turn that is not distilled. The first {@code exists}
     * is a shortcut that rules out fully distilled sessions without reading their turns.
     */
    public static final String UNDISTILLED = """
             (not exists (select from distillation_marks where session_id = s.id and done @> int4range(1, s.turn_count + 1))
              and exists (select from turns u left join distillation_marks k on k.session_id = u.session_id
                          where u.session_id = s.id and not u.purged and not coalesce(k.done, '{}') @> u.line))
            """;

    private static final String LINES = "int4multirange(int4range(?, ? + 1))";
    /** Selects the undistilled turns. Its parameters are the space, the earliest time, and the scope or null. */
    private static final String HISTORY = """
            from turns t join sessions s on s.id = t.session_id join shelves h on h.id = s.shelf_id
            left join distillation_marks m on m.session_id = s.id
            where t.space_id = ? and t.at >= ? and h.scope = coalesce(?, h.scope)
              and not t.purged and not coalesce(m.done, '{}') @> t.line
            """;

    private final Database database;

    DistillationProgressRepository(Database database) {
        this.database = database;
    }

    /**
     * A range of consecutive undistilled turns, by line number, with both ends included.
     *
     * @param offset how many characters of the first turn are already distilled
     * @param distilledBefore how many consecutive distilled turns come directly before the range
     */
    public record Run(int first, int last, int offset, int distilledBefore) {}

    /**
     * A session that has pending turns and needs a job to distil them. {@code tokenId} is the API token of the payer's
     * last job for the session, if known.
     */
    public record UndistilledSession(
            long sessionId,
            long spaceId,
            long payerId,
            @Nullable Long tokenId) {}

    /** The amount of undistilled text. {@code bytes} counts UTF-8, with each tool turn cut to the given size. */
    public record History(long sessions, long turns, long bytes) {}

    /** Finds the first range of undistilled turns between the line numbers {@code first} and {@code last}. */
    public Optional<Run> next(long sessionId, int first, int last) {
        return database.find(Run.class, firstRun(LINES + " - coalesce(m.done, '{}')"), first, last, sessionId);
    }

    public Optional<Run> nextPending(long sessionId) {
        return database.find(Run.class, firstRun("m.owed - m.done"), sessionId);
    }

    /**
     * Marks the turns from {@code first} to {@code last} as distilled, and also the first {@code partEnd} characters of
     * the next turn. To record only part of a turn, pass {@code first - 1} as {@code last}.
     */
    public void markDone(long sessionId, int first, int last, int partEnd) {
        database.update("""
                insert into distillation_marks as m (session_id, done, part_line, part_end) values (?, %s, ? + 1, ?)
                on conflict (session_id) do update
                set done = m.done + excluded.done, owed = m.owed - excluded.done, setbacks = 0,
                    part_line = excluded.part_line, part_end = excluded.part_end
                """.formatted(LINES), sessionId, first, last, last, partEnd);
    }

    /**
     * Marks the undistilled turns from {@code first} to {@code last} as pending. A new job may be started to distil
     * them once the job {@code jobId} has ended and the delay has passed.
     */
    public void markPending(long sessionId, int first, int last, long payerId, UUID jobId, Duration delay) {
        database.update("""
                insert into distillation_marks as m (session_id, owed, payer_id, job_id, due_at)
                values (?, %s, ?, ?, now() + make_interval(secs => ?))
                on conflict (session_id) do update
                set owed = m.owed + excluded.owed - m.done, payer_id = excluded.payer_id,
                    job_id = excluded.job_id, due_at = excluded.due_at
                """.formatted(LINES), sessionId, first, last, payerId, jobId, delay.toSeconds());
    }

    /** Whether the turn at this line number is pending. */
    public boolean isPending(long sessionId, int line) {
        return database.one(
                Boolean.class,
                "select exists (select from distillation_marks where session_id = ? and owed @> cast(? as int))",
                sessionId,
                line);
    }

    /**
     * Lets a job distil the session at once if it has at least this many pending turns. Does nothing if its last
     * distilling job has made no progress, so that the wait set by {@link #assign} still applies.
     */
    public void makeDueIfLong(long sessionId, int lines) {
        database.update("""
                update distillation_marks set due_at = now()
                where session_id = ? and setbacks = 0 and (select sum(upper(run) - lower(run)) from unnest(owed) run) >= ?
                """, sessionId, lines);
    }

    /** Marks as pending every undistilled turn of the space or scope that was said since the given time. */
    public void markPendingSince(long spaceId, @Nullable Scope scope, Instant since, long payerId) {
        database.update("""
                insert into distillation_marks as marks (session_id, owed, payer_id)
                select s.id, range_agg(int4range(t.line, t.line + 1)), ? %s group by s.id order by s.id
                on conflict (session_id) do update
                set owed = marks.owed + excluded.owed - marks.done, payer_id = excluded.payer_id,
                    setbacks = 0, due_at = now()
                """.formatted(HISTORY), payerId, spaceId, since, scope);
    }

    /** Makes all the session's undistilled turns pending, except purged ones, in place of those that were pending. */
    public void markAllPending(long sessionId, long payerId) {
        database.update("""
                insert into distillation_marks as m (session_id, owed, payer_id)
                select session_id, range_agg(int4range(line, line + 1)), ? from turns
                where session_id = ? and not purged group by session_id
                on conflict (session_id) do update set owed = excluded.owed - m.done, payer_id = excluded.payer_id
                """, payerId, sessionId);
    }

    /**
     * Counts the undistilled turns since the given time, their sessions and their bytes. The size of an encrypted turn
     * is estimated by taking off its Base64 encoding, nonce and tag.
     */
    public History history(long spaceId, @Nullable Scope scope, Instant since, int toolBytes) {
        return database.one(History.class, """
                select count(distinct s.id) as sessions, count(*) as turns,
                       sum(least(case when t.sealed then greatest(0, octet_length(t.content) / 4 * 3 - 28)
                                      else octet_length(t.content) end,
                                 case when t.role = 'tool' then ? end)) as bytes
                """ + HISTORY, toolBytes, spaceId, since, scope);
    }

    /**
     * Locks and returns the sessions whose pending turns may be distilled now, oldest first. It returns only as many as
     * keep the active jobs of this kind within {@code limit}. It skips a session if its last job is unfinished, its
     * space does not allow the LLM, or its author's own model distils it.
     */
    public List<UndistilledSession> claimDue(String jobKind, int limit) {
        String query = """
                select s.id as session_id, s.space_id, coalesce(m.payer_id, s.author_id) as payer_id,
                       (select token_id from jobs where id = m.job_id and user_id = m.payer_id) as token_id
                from distillation_marks m join sessions s on s.id = m.session_id
                join spaces p on p.id = s.space_id
                where not isempty(m.owed) and m.due_at <= now() and p.llm_allowed and not %s
                  and not exists (select from jobs where id = m.job_id and finished_at is null)
                order by s.occurred_at, s.id
                limit greatest(0, ? - (select count(*) from jobs
                                       where lane = 'slow' and finished_at is null and kind = ? and %s))
                for update of m skip locked
                """.formatted(OwnModelRepository.SERVES_SESSION, WaitingPromptRepository.NOT_WAITING);
        return database.list(UndistilledSession.class, query, limit, jobKind);
    }

    /**
     * Records the job that will distil the session, and how long to wait before starting another. The wait doubles with
     * each job that makes no progress, up to {@code longestWait}.
     */
    public void assign(UndistilledSession session, UUID jobId, Duration firstWait, Duration longestWait) {
        database.update("""
                update distillation_marks
                set job_id = ?, setbacks = setbacks + 1,
                    due_at = now() + make_interval(secs => least(? * power(2, least(setbacks, 30)), ?))
                where session_id = ?
                """, jobId, firstWait.toSeconds(), longestWait.toSeconds(), session.sessionId());
    }

    /**
     * Stops distilling jobs from being started for the session, until it gets more pending turns or someone asks again.
     */
    public void suspend(long sessionId) {
        database.update("update distillation_marks set due_at = 'infinity' where session_id = ?", sessionId);
    }

    public long sessionsPending(Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select count(*) from distillation_marks m join sessions s on s.id = m.session_id
                        where not isempty(m.owed) and %s
                        """.formatted(VisibilitySql.rows("s")))
                .bind("visibility", visibility)
                .mapTo(Long.class)
                .one());
    }

    /** Counts the author's sessions that have undistilled turns and are left to the author's own model. */
    public long sessionsUndistilled(long authorId, Visibility visibility) {
        return database.query(sql -> sql.createQuery(
                        """
                        select count(*) from sessions s join spaces p on p.id = s.space_id and p.llm_allowed
                        where s.author_id = :author and %s and %s and %s
                        """.formatted(VisibilitySql.rows("s"), OwnModelRepository.SERVES_SESSION, UNDISTILLED))
                .bind("author", authorId)
                .bind("visibility", visibility)
                .mapTo(Long.class)
                .one());
    }

    /**
     * Lists the spans that must not be distilled: those cited by any version of a deleted memory, hidden by a request
     * to forget, or excluded by a person.
     */
    public List<Span> spansToSkip(Collection<Long> turnIds) {
        return database.query(sql -> sql.createQuery("""
                        select e.turn_id, e.span_start, e.span_end
                        from evidence e join memory_versions v on v.id = e.version_id join memories m on m.id = v.memory_id
                        where e.turn_id = any(:turns) and m.status = 'deleted'
                        union all select turn_id, span_start, span_end from hidden_spans where turn_id = any(:turns)
                        union all select turn_id, 0, :whole from excluded_turns where turn_id = any(:turns)
                        """)
                .bind("whole", Integer.MAX_VALUE)
                .bindArray("turns", Long.class, turnIds)
                .map((row, context) -> new Span(row.getLong(1), row.getInt(2), row.getInt(3)))
                .list());
    }

    private static String firstRun(String pending) {
        return """
                select lower(run) as first, upper(run) - 1 as last,
                       case when m.part_line = lower(run) then m.part_end else 0 end as offset,
                       coalesce((select upper(d) - lower(d) from unnest(m.done) d where upper(d) = lower(run)), 0)
                           as distilled_before
                from sessions s left join distillation_marks m on m.session_id = s.id, unnest(%s) run
                where s.id = ? order by 1 limit 1
                """.formatted(pending);
    }
}
