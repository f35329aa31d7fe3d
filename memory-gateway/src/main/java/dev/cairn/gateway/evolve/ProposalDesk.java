package dev.cairn.gateway.evolve;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.evolve.Policy;
import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.ProposalStatus;
import dev.cairn.core.evolve.RunOrder;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.jobs.JobDesk;
import dev.cairn.memory.evolve.Rollbacks;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.evolve.EvolveWork;
import dev.cairn.store.evolve.Policies;
import dev.cairn.store.evolve.ProposalRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a caller their proposals and takes their decisions. The evolve worker does whatever changes a memory. */
@Singleton
public class ProposalDesk {
    private final ProposalRepository proposals;
    private final ProposalViews views;
    private final Policies policies;
    private final Shelves shelves;
    private final JobDesk jobs;
    private final AuditLog audit;

    ProposalDesk(
            ProposalRepository proposals,
            ProposalViews views,
            Policies policies,
            Shelves shelves,
            JobDesk jobs,
            AuditLog audit) {
        this.proposals = proposals;
        this.views = views;
        this.policies = policies;
        this.shelves = shelves;
        this.jobs = jobs;
        this.audit = audit;
    }

    /** A null scope is every scope of the space. */
    public Job run(Caller caller, @Nullable String space, @Nullable Scope scope, boolean dryRun) {
        return start(caller, space, new RunOrder(scope, dryRun, false, null));
    }

    Job start(Caller caller, @Nullable String space, RunOrder order) {
        Space target = order.scope() == null ? caller.writable(space) : caller.writable(space, order.scope());
        return jobs.enqueue(caller, target, EvolveWork.run(target.id(), order));
    }

    public Page<ProposalView> list(
            Caller caller,
            Visibility visibility,
            @Nullable Scope scope,
            @Nullable ProposalStatus status,
            PageRequest page) {
        return proposals.list(visibility, scope, status, page).map(items -> views.of(caller, items));
    }

    public Proposal find(Caller caller, String id) {
        return proposals
                .find(caller.visibility(), Fields.id("proposal", id))
                .orElseThrow(() -> Fields.notFound("proposal"));
    }

    public ProposalView show(Caller caller, Proposal proposal) {
        return views.of(caller, List.of(proposal)).get(0);
    }

    /** The job checks the proposal again, and its result says whether it was promoted or vetoed. */
    public Job promote(Caller caller, Proposal proposal) {
        Space space = caller.writable(proposal.shelf().spaceId());
        caller.requirePerson("promote a proposal");
        if (!proposal.isPromotable() && proposal.status() != ProposalStatus.PROMOTED) {
            throw closed(proposal);
        }
        return jobs.enqueue(caller, space, EvolveWork.promotion(proposal));
    }

    public Job rollBack(Caller caller, Proposal proposal) {
        Space space = caller.writable(proposal.shelf().spaceId());
        Rollbacks.requirePossible(proposal, Actor.of(caller));
        return jobs.enqueue(caller, space, EvolveWork.rollback(proposal, caller.isPerson()));
    }

    /** It is not proposed again while its memories stay as they are. */
    @Transactional
    public ProposalView reject(Caller caller, Proposal proposal) {
        caller.writable(proposal.shelf().spaceId());
        caller.requirePerson("reject a proposal");
        shelves.lock(proposal.shelf());
        String id = Long.toString(proposal.id());
        Proposal locked = find(caller, id);
        if (locked.status().isOpen()) {
            proposals.judge(locked, ProposalStatus.REJECTED, locked.checks());
            audit.record(locked.shelf().spaceId(), caller.userId(), "proposal.rejected", locked.id());
        } else if (locked.status() != ProposalStatus.REJECTED) {
            throw closed(locked);
        }
        return show(caller, find(caller, id));
    }

    public Policy policy(Space space) {
        return policies.of(space.id());
    }

    @Transactional
    public Policy setPolicy(Caller caller, @Nullable String space, @Nullable String policy) {
        Space target = caller.administered(space);
        caller.requirePerson("choose who promotes proposals");
        Policy chosen = Labelled.parse(Policy.class, "policy", Fields.required("policy", policy));
        policies.set(target.id(), chosen);
        audit.record(target.id(), caller.userId(), "space.evolve_" + chosen.label(), target.id());
        return chosen;
    }

    private static CairnException closed(Proposal proposal) {
        return CairnException.conflict(
                "proposal_closed", "This proposal is " + proposal.status().label() + ", and that decision stands.");
    }
}
