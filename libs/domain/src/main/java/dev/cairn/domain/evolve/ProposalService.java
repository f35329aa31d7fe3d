package dev.cairn.domain.evolve;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists evolve proposals and accepts callers' decisions on them. The evolve worker makes any change to a memory. */
@Singleton
public class ProposalService {
    private final ProposalRepository proposals;
    private final ProposalViewBuilder views;
    private final PromotionPolicyRepository policies;
    private final JobService jobs;
    private final AuditLog audit;

    ProposalService(
            ProposalRepository proposals,
            ProposalViewBuilder views,
            PromotionPolicyRepository policies,
            JobService jobs,
            AuditLog audit) {
        this.proposals = proposals;
        this.views = views;
        this.policies = policies;
        this.jobs = jobs;
        this.audit = audit;
    }

    /** Queues an evolve run, which looks for improvements to memories. A null scope means every scope of the space. */
    @Transactional
    public Job run(Caller caller, @Nullable String space, @Nullable Scope scope, boolean dryRun) {
        return start(caller, space, new EvolveRequest(scope, dryRun, false, null));
    }

    public Job start(Caller caller, @Nullable String space, EvolveRequest request) {
        Space target = request.scope() == null ? caller.writable(space) : caller.writable(space, request.scope());
        return jobs.enqueue(caller, target, EvolveJobs.run(target.id(), request));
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
                .find(caller.visibility(), FieldChecks.id("proposal", id))
                .orElseThrow(() -> FieldChecks.notFound("proposal"));
    }

    public ProposalView show(Caller caller, Proposal proposal) {
        return views.of(caller, List.of(proposal)).get(0);
    }

    /** Queues a job that checks the proposal again and applies it. The job's result says whether it was vetoed. */
    @Transactional
    public Job promote(Caller caller, Proposal proposal) {
        Space space = caller.writable(proposal.scopeRef().spaceId());
        caller.requirePerson("promote a proposal");
        if (!proposal.isPromotable() && proposal.status() != ProposalStatus.PROMOTED) {
            throw closed(proposal);
        }
        return jobs.enqueue(caller, space, EvolveJobs.promotion(proposal));
    }

    @Transactional
    public Job rollBack(Caller caller, Proposal proposal) {
        Space space = caller.writable(proposal.scopeRef().spaceId());
        ProposalReverter.requirePossible(proposal, Actor.of(caller));
        return jobs.enqueue(caller, space, EvolveJobs.rollback(proposal, caller.isPerson()));
    }

    /** Rejects the proposal. It is not proposed again unless its memories change. */
    @Transactional
    public ProposalView reject(Caller caller, Proposal proposal) {
        caller.writable(proposal.scopeRef().spaceId());
        caller.requirePerson("reject a proposal");
        Proposal locked = proposals
                .findLocked(proposal.scopeRef().spaceId(), proposal.id())
                .orElseThrow(() -> FieldChecks.notFound("proposal"));
        if (locked.status().isOpen()) {
            proposals.saveCheckResults(locked, ProposalStatus.REJECTED, locked.checks());
            audit.record(locked.scopeRef().spaceId(), caller.userId(), "proposal.rejected", locked.id());
        } else if (locked.status() != ProposalStatus.REJECTED) {
            throw closed(locked);
        }
        return show(caller, find(caller, Long.toString(locked.id())));
    }

    public PromotionPolicy policy(Space space) {
        return policies.of(space.id());
    }

    @Transactional
    public PromotionPolicy setPolicy(Caller caller, @Nullable String space, @Nullable String policy) {
        Space target = caller.administered(space);
        caller.requirePerson("choose who promotes proposals");
        PromotionPolicy chosen =
                Labelled.parse(PromotionPolicy.class, "policy", FieldChecks.required("policy", policy));
        policies.set(target.id(), chosen);
        audit.record(target.id(), caller.userId(), "space.evolve_" + chosen.label(), target.id());
        return chosen;
    }

    /** Counts the proposals that wait for a person. */
    public long waiting(Visibility visibility) {
        return proposals.waiting(visibility);
    }

    private static CairnException closed(Proposal proposal) {
        return CairnException.conflict(
                "proposal_closed", "This proposal is " + proposal.status().label() + ", and that decision stands.");
    }

    /** Returns the proposals that an evolve run made. */
    public List<Proposal> ofRun(Caller caller, Job run) {
        return proposals.find(
                caller.visibility(),
                proposals.ofRun(run.id()).stream()
                        .map(ProposalRepository.ListedProposal::id)
                        .toList());
    }
}
