package dev.cairn.domain.evolve;

import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.llm.OwnModelRepository;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Stores when each scope last had an evolve run (a search for improvements to its memories) and how far it got, and
 * finds the scopes that are due for another.
 */
@Singleton
class EvolveProgressRepository {
    /** These LLM failures cost tokens and tend to recur, so a summary that hit one is retried only a day later. */
    private static final List<String> PAID_FAILURES = List.of(
            "llm_reply_unusable", "llm_reply_cut_off", "llm_timed_out", "llm_context_overflow", "llm_input_flagged");

    /** A scope that is due for an evolve run, and the user in whose name the job is queued. */
    public record DueScope(ScopeRef scopeRef, long userId) {}

    /** The last episode and the last experience report that have been searched for patterns. */
    public record PatternProgress(long episodesThrough, long reportsThrough) {}

    private final Database database;

    EvolveProgressRepository(Database database) {
        this.database = database;
    }

    /**
     * Returns the scopes that are due for a run, and sets their last run to now. Queue their jobs in the same
     * transaction: a lock makes other replicas wait until it ends. Time alone never makes an end user's scope due,
     * since idle users would then cause work.
     */
    public List<DueScope> claimDue(EvolveSettings settings) {
        return database.query(sql -> {
            sql.execute("select pg_advisory_xact_lock(hashtext('cairn evolve schedule'))");
            sql.execute("""
                    insert into evolve_marks (shelf_id)
                    select id from shelves h where not exists (select from evolve_marks where shelf_id = h.id)
                    order by id for key share on conflict do nothing
                    """);
            return sql.createQuery("""
                            with misspent as materialized (
                                select space_id, input ->> 'scope' as scope, created_at from jobs
                                where finished_at > now() - interval '1 day' and kind = 'evolve' and exists (
                                    select from jsonb_path_query(result, '$.skipped[*]') task
                                    where task ->> 'what' = 'write_summaries' and task ->> 'code' = any (:paidFor))),
                            wanting (shelf_id) as materialized (
                                select shelf_id from evolve_marks k join shelves h on h.id = k.shelf_id
                                where k.ran_at < now() - make_interval(secs => :age) and not starts_with(h.scope, 'user:')
                                union
                                select shelf_id from evolve_marks k join memories m using (shelf_id)
                                where k.ran_at < now() - make_interval(secs => :age) and m.verified_at > k.ran_at
                                union
                                select shelf_id from memories
                                where status = 'active' and not derived and examined_version <> latest_version
                                group by 1 having count(*) >= :changes
                                union
                                select shelf_id from evolve_marks k join reviews r using (shelf_id)
                                where r.status = 'pending' and r.created_at > k.ran_at group by 1 having count(*) >= :reviews
                                union
                                select shelf_id from evolve_marks k join proposals p using (shelf_id)
                                where p.outdated_at > k.ran_at
                                union
                                select s.shelf_id
                                from (select s.* from sessions s left join summarised_sessions d on d.session_id = s.id
                                      where s.turn_count > coalesce(d.through, 0) offset 0) s
                                join shelves h on h.id = s.shelf_id
                                where %s and not exists (
                                    select from misspent j, turns t
                                    where j.space_id = h.space_id and j.scope = h.scope
                                      and t.session_id = s.id and t.line = s.turn_count
                                      and t.at < j.created_at - make_interval(secs => :quiet))),
                            due as (
                                select k.shelf_id, h.space_id, h.scope, member.user_id
                                from wanting join evolve_marks k using (shelf_id) join shelves h on h.id = k.shelf_id
                                join spaces p on p.id = h.space_id and p.kind <> 'public'
                                cross join lateral (
                                    select coalesce(p.owner_id, min(user_id)) as user_id from memberships
                                    where space_id = p.id and role = 'admin') member
                                where member.user_id is not null and k.ran_at < now()
                                  and not exists (
                                      select from jobs where order_key = :key || p.id and finished_at is null)
                                for update of k skip locked)
                            update evolve_marks k set ran_at = now() from due where k.shelf_id = due.shelf_id
                            returning due.*
                            """.formatted(
                                    SummaryRepository.UNSUMMARISED + " and not " + OwnModelRepository.SERVES_SESSION))
                    .bind("key", EvolveJobs.RUN_KEY)
                    .bindArray("paidFor", String.class, PAID_FAILURES)
                    .bind("age", settings.dueAge().toSeconds())
                    .bind("changes", Math.max(1, settings.dueChanges()))
                    .bind("reviews", Math.max(1, settings.dueReviews()))
                    .bind("quiet", settings.quiet().toSeconds())
                    .map((row, context) -> new DueScope(SqlTypes.scopeRef(row), row.getLong("user_id")))
                    .list();
        });
    }

    public void markRun(ScopeRef scopeRef) {
        database.update("""
                insert into evolve_marks (shelf_id) values (?) on conflict (shelf_id) do update set ran_at = now()
                """, scopeRef);
    }

    public PatternProgress induced(ScopeRef scopeRef) {
        return database.find(PatternProgress.class, "select * from evolve_marks where shelf_id = ?", scopeRef)
                .orElse(new PatternProgress(0, 0));
    }

    public void markInduced(ScopeRef scopeRef, PatternProgress induced) {
        database.update("""
                insert into evolve_marks (shelf_id, episodes_through, reports_through) values (?, ?, ?)
                on conflict (shelf_id) do update
                set episodes_through = excluded.episodes_through, reports_through = excluded.reports_through
                """, scopeRef, induced.episodesThrough(), induced.reportsThrough());
    }
}
