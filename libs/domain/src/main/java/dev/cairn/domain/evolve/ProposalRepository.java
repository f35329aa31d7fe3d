package dev.cairn.domain.evolve;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Stores proposals. Changing one needs the lock of its scope. */
@Singleton
class ProposalRepository {
    private static final String SELECT =
            "select p.*, (select scope from shelves where id = p.shelf_id) from proposals p where"
                    + VisibilitySql.rows("p");

    /** A proposal as a run's result lists it. */
    public record ListedProposal(long id, ProposalKind kind, ProposalStatus status) {}

    private final Database database;
    private final ScopeRepository scopes;

    ProposalRepository(Database database, ScopeRepository scopes) {
        this.scopes = scopes;
        this.database = database;
    }

    /**
     * Stores a proposal for the evolve job {@code run} to check. If an identical proposal is still open, it is given to
     * this job instead. If an identical one was applied, rejected or rolled back, nothing is stored. A proposed summary
     * also replaces any earlier, undecided one for the same session or project.
     */
    public void propose(ScopeRef scopeRef, UUID run, ProposalPlan plan, @Nullable Claim draft) {
        List<Long> sourceIds = draft == null
                ? List.of()
                : Stream.concat(
                                plan.ids(ProposalMemory.Part.SOURCE).stream().map(MemoryId::value),
                                plan.sources().experienceIds().stream())
                        .toList();
        String replaced = plan.kind().isSummary() ? """
                with replaced as (
                    delete from proposals
                    where shelf_id = :shelf and kind = :kind and session_id is not distinct from :session
                      and status in ('proposed', 'needs_review') and identity <> cast(md5(:identity) as uuid))
                """ : "";
        database.execute(sql -> sql.createUpdate(replaced + """
                        insert into proposals as p (
                            space_id, shelf_id, kind, status, job_id, identity, plan, draft, source_ids, session_id)
                        values (:space, :shelf, :kind, 'proposed', :run, cast(md5(:identity) as uuid), :plan,
                                cast(:draft as jsonb), :sources, :session)
                        on conflict (shelf_id, identity) do update
                        set job_id = excluded.job_id, plan = excluded.plan, draft = excluded.draft, checks = null,
                            outdated_at = null
                        where p.status in ('proposed', 'needs_review', 'vetoed')
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("shelf", scopeRef)
                .bind("kind", plan.kind())
                .bind("run", run)
                .bind("identity", plan.identity())
                .bind("plan", Json.tree(plan))
                .bind("draft", draft == null ? null : Json.write(draft))
                .bindArray("sources", Long.class, sourceIds)
                .bind("session", plan.sources().sessionId())
                .execute());
    }

    /**
     * Returns whether an identical proposal has been decided, waits for a person or failed the safety check. If so, the
     * LLM need not write its text again.
     */
    public boolean isSettled(ScopeRef scopeRef, ProposalPlan plan) {
        return database.one(Boolean.class, """
                        select exists (select from proposals where shelf_id = ? and identity = cast(md5(?) as uuid)
                                       and (status in ('promoted', 'rejected', 'rolled_back', 'needs_review')
                                            or checks @> '[{"check": "safety", "passed": false}]'))
                        """, scopeRef, plan.identity());
    }

    public Optional<Proposal> find(Visibility visibility, long id) {
        return find(visibility, List.of(id)).stream().findFirst();
    }

    /** Locks the proposal's scope until the transaction ends, and reads the proposal again under that lock. */
    Optional<Proposal> findLocked(long spaceId, long id) {
        Visibility space = Visibility.ofSpace(spaceId);
        find(space, id).ifPresent(proposal -> scopes.lock(proposal.scopeRef()));
        return find(space, id);
    }

    /** Locks and reads the proposal that a promotion or rollback job is about. */
    Proposal requireLocked(Job job) {
        return findLocked(job.spaceId(), job.input(EvolveJobs.Decision.class).proposal())
                .orElseThrow(() -> CairnException.notFound("proposal_not_found", "The proposal is gone."));
    }

    public List<Proposal> find(Visibility visibility, List<Long> ids) {
        return database.query(sql -> sql.createQuery(SELECT + "and id = any(:ids) order by id")
                .bind("visibility", visibility)
                .bindArray("ids", Long.class, ids)
                .map(ProposalRepository::proposal)
                .list());
    }

    /** Counts the proposals that wait for a person. */
    public long waiting(Visibility visibility) {
        return database.query(
                sql -> sql.createQuery("select count(*) from (" + SELECT + " and status = 'needs_review') p")
                        .bind("visibility", visibility)
                        .mapTo(Long.class)
                        .one());
    }

    /** Lists proposals, newest first. A null scope or status means no filter. */
    public Page<Proposal> list(
            Visibility visibility, @Nullable Scope scope, @Nullable ProposalStatus status, PageRequest page) {
        List<Proposal> rows = database.query(sql -> sql.createQuery(SELECT + """
                        and id < :before and status = coalesce(:status, status) and checks is not null
                        and (cast(:scope as text) is null or shelf_id in (select id from shelves where scope = :scope))
                        order by id desc limit :limit
                        """)
                .bind("visibility", visibility)
                .bind("before", page.before())
                .bind("status", status == null ? null : status.label())
                .bind("scope", scope == null ? null : scope.name())
                .bind("limit", page.limit() + 1)
                .map(ProposalRepository::proposal)
                .list());
        return Page.of(rows, page.limit(), Proposal::id);
    }

    /** Returns the ids of the run's first unchecked proposals. */
    public List<Long> unchecked(UUID run, int limit) {
        return database.list(
                Long.class,
                "select id from proposals where job_id = ? and checks is null order by id limit ?",
                run,
                limit);
    }

    public List<ListedProposal> ofRun(UUID run) {
        return database.list(
                ListedProposal.class, "select id, kind, status from proposals where job_id = ? order by id", run);
    }

    /**
     * Stores the status and check results of a proposal that was not applied. If it was vetoed or rejected, its
     * proposed text is deleted.
     */
    public void saveCheckResults(Proposal proposal, ProposalStatus status, List<ProposalCheckResult> checks) {
        boolean closed = status == ProposalStatus.VETOED || status == ProposalStatus.REJECTED;
        database.update("""
                update proposals
                set status = ?, checks = ?, draft = case when not ? then draft end, decided_at = case when ? then now() end
                where id = ?
                """, status, Json.tree(checks), closed, closed, proposal.id());
    }

    public void markPromoted(
            Proposal proposal, List<ProposalCheckResult> checks, PromotionSnapshot snapshot, boolean byPerson) {
        MemoryId made = snapshot.made() == null ? null : snapshot.made().id();
        long[] changed = SqlTypes.ids(
                snapshot.changes().stream().map(change -> change.after().id()).toList());
        database.update("insert into promoted_changes select ?, unnest(?)", proposal.id(), changed);
        database.update("""
                update proposals
                set status = 'promoted', checks = ?, snapshot = ?, made_id = ?, draft = null, by_person = ?, decided_at = now()
                where id = ?
                """, Json.tree(checks), Json.tree(snapshot), made, byPerson, proposal.id());
    }

    public void markRolledBack(Proposal proposal) {
        database.update("""
                with undone as (delete from promoted_changes where proposal_id = ?)
                update proposals set status = 'rolled_back', decided_at = now() where id = ?
                """, proposal.id(), proposal.id());
    }

    /**
     * Deletes the proposals older than {@code age} whose status is proposed or vetoed, and those whose applied summary
     * has since been deleted.
     */
    public int prune(Duration age) {
        return database.update("""
                delete from proposals where id in (
                    select id from proposals p
                    where created_at < now() - make_interval(secs => ?)
                      and (status in ('proposed', 'vetoed')
                           or kind like '%summary' and status = 'promoted'
                              and not exists (select from memories where id = p.made_id))
                    for update skip locked)
                """, age.toSeconds());
    }

    private static Proposal proposal(ResultSet row, StatementContext context) throws SQLException {
        ProposalCheckResult[] checks = SqlTypes.json(row, "checks", ProposalCheckResult[].class);
        return new Proposal(
                row.getLong("id"),
                SqlTypes.scopeRef(row),
                SqlTypes.labelled(row, "status", ProposalStatus.class),
                Json.read(row.getString("plan"), ProposalPlan.class),
                SqlTypes.json(row, "draft", Claim.class),
                checks == null ? List.of() : List.of(checks),
                SqlTypes.json(row, "snapshot", PromotionSnapshot.class),
                row.getBoolean("by_person"),
                SqlTypes.instant(row, "created_at"),
                SqlTypes.optionalInstant(row, "decided_at"));
    }
}
