package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.Query;

/**
 * Selects the memories of a scope that an evolve run (a search for improvements) should examine, and reads how they
 * have been used.
 */
@Singleton
class EvolveMemoryRepository {
    /** The SQL that selects the active memories {@code c} that are valid now, except summaries. */
    static final String HOLDING = """
            select c.* from current_memories c
            where c.shelf_id = :shelf and c.status = 'active' and c.kind <> 'summary'
              and c.valid_from <= now() and coalesce(least(c.valid_to, c.expires_at), 'infinity') > now()
            """;

    private static final String IN_REVIEW = """
            (exists (select from reviews where memory_id = c.id and status = 'pending')
             or exists (select from reviews where related_id = c.id and status = 'pending'))
            """;

    /** The SQL condition that a memory {@code c} has been used, or has had a used memory merged into it. */
    private static final String USED = """
            (exists (select from memory_uses where memory_id = c.id)
             or exists (select from memory_outcomes where memory_id = c.id)
             or exists (select from promoted_changes mine join promoted_changes merged using (proposal_id)
                        join memory_uses u on u.memory_id = merged.memory_id where mine.memory_id = c.id))
            """;

    private static final String COPY = "exists (select from copies where copy_id = c.id)";

    /**
     * How a memory has been used, shared and reviewed.
     *
     * @param copy whether it was shared or published from another space, so that its author can take it back
     * @param askedAbout whether it has ever had a review item
     * @param comparedWith the memories that share a review item with it
     */
    public record MemoryUsage(
            MemoryId id,
            boolean used,
            boolean inReview,
            boolean copy,
            boolean askedAbout,
            List<MemoryId> comparedWith) {
        public static final MemoryUsage NONE = new MemoryUsage(new MemoryId(0), false, false, false, false, List.of());
    }

    private final Database database;

    EvolveMemoryRepository(Database database) {
        this.database = database;
    }

    /**
     * Returns the next page of ids of active memories, except those that Cairn derived. Unless {@code all} is set, it
     * returns only memories that are new or changed since a run last examined them.
     */
    public List<MemoryId> toExamine(ScopeRef scopeRef, boolean all, long after, int limit) {
        return database.list(
                MemoryId.class,
                "select id from memories where shelf_id = ? and status = 'active' and not derived and id > ?"
                        + (all ? "" : " and examined_version <> latest_version")
                        + " order by id limit ?",
                scopeRef,
                after,
                limit);
    }

    public Map<MemoryId, MemoryUsage> usages(Collection<MemoryId> ids) {
        String query = """
                select c.id, %s as used, %s as in_review, %s as copy,
                       exists (select from reviews where memory_id = c.id) as asked_about,
                       array(select related_id from reviews where memory_id = c.id and related_id is not null
                             union select memory_id from reviews where related_id = c.id) as compared_with
                from unnest(?) c (id)
                """.formatted(USED, IN_REVIEW, COPY);
        return database.list(MemoryUsage.class, query, SqlTypes.ids(ids)).stream()
                .collect(Collectors.toMap(MemoryUsage::id, usage -> usage));
    }

    /**
     * Returns the next page of memories that are older than {@code age} and were never used. It leaves out a memory
     * that was stored, said again or had its confidence lowered within {@code grace}. It also leaves out constraints,
     * shared copies, and memories that are pinned, in review or decided by a person.
     */
    public List<Memory> unused(ScopeRef scopeRef, Duration age, Duration grace, long after, int limit) {
        return read(
                scopeRef,
                limit,
                """
                and c.id > :after and c.valid_from < now() - make_interval(secs => :age)
                and c.verified_at < now() - make_interval(secs => :grace)
                and c.tier <> 'pinned' and c.kind <> 'constraint' and not c.decided_by_person
                and not %s and not %s and not %s
                and not exists (
                    select from promoted_changes x join proposals p on p.id = x.proposal_id
                    where x.memory_id = c.id and p.kind = 'lower' and p.decided_at > now() - make_interval(secs => :grace))
                order by c.id
                """.formatted(USED, IN_REVIEW, COPY),
                query -> query.bind("after", after).bind("age", age.toSeconds()).bind("grace", grace.toSeconds()));
    }

    /**
     * Returns the memories with evidence that have not been verified or rechecked within {@code age}, least recently
     * verified first. It leaves out memories that are in review or that a person decided on.
     */
    public List<Memory> leastVerified(ScopeRef scopeRef, Duration age, int limit) {
        return read(scopeRef, limit, """
                and c.verified_at < now() - make_interval(secs => :age) and not c.decided_by_person and not %s
                and exists (select from evidence where version_id = c.version_id)
                and c.id not in (
                    select cast(plan #>> '{subjects,0,seen,id}' as bigint) from proposals
                    where shelf_id = :shelf and kind in ('recheck', 'flag') and status <> 'proposed'
                      and created_at > now() - make_interval(secs => :age))
                order by c.verified_at, c.id
                """.formatted(IN_REVIEW), query -> query.bind("age", age.toSeconds()));
    }

    /**
     * Returns the memories that were reported as contradicted, or as failing more often than not, since their last
     * change or review.
     */
    public List<Memory> reportedWrong(ScopeRef scopeRef, int limit) {
        return read(scopeRef, limit, """
                and c.id in (select memory_id from memory_outcomes where outcome in ('failure', 'contradicted'))
                and not %s
                and (select bool_or(outcome = 'contradicted')
                            or count(*) filter (where outcome = 'failure')
                               > greatest(1, count(*) filter (where outcome in ('success', 'confirmed')))
                     from memory_outcomes
                     where memory_id = c.id and created_at > greatest(
                         c.recorded_at, (select max(created_at) from reviews where memory_id = c.id)))
                order by c.id desc
                """.formatted(IN_REVIEW), query -> query);
    }

    /** Returns the scope's active memories of the kind {@code episode} that hold now, newest first. */
    public List<Memory> latestEpisodes(ScopeRef scopeRef, int limit) {
        return read(scopeRef, limit, "and c.kind = 'episode' order by c.id desc", query -> query);
    }

    /** An experience (a recorded method), and the id of the last report on it that cites a turn as proof. */
    record LastReport(long experienceId, long reportId) {}

    /** Lists the experiences that have several reports with proof, most recently reported first. */
    List<LastReport> lastReports(ScopeRef scopeRef, int limit) {
        return database.list(LastReport.class, """
                select e.id as experience_id, max(r.id) as report_id
                from experiences e join experience_reports r on r.experience_id = e.id
                where e.shelf_id = ? and r.turn_id is not null
                group by e.id having count(*) > 1 order by 2 desc limit ?
                """, scopeRef, limit);
    }

    private List<Memory> read(ScopeRef scopeRef, int limit, String conditions, UnaryOperator<Query> bindings) {
        return database.query(sql -> bindings.apply(sql.createQuery(HOLDING + conditions + " limit :limit"))
                .bind("shelf", scopeRef)
                .bind("limit", limit)
                .mapTo(Memory.class)
                .list());
    }
}
