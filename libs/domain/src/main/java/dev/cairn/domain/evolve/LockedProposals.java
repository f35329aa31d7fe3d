package dev.cairn.domain.evolve;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Reads a job's proposals under the lock of their scope. Needs a transaction. */
@Singleton
class LockedProposals {
    /** The result of a promotion or a rollback. */
    record Outcome(long id, ProposalKind kind, ProposalStatus status, List<CheckResult> checks) {}

    private final ProposalRepository proposals;
    private final ScopeRepository scopes;

    LockedProposals(ProposalRepository proposals, ScopeRepository scopes) {
        this.proposals = proposals;
        this.scopes = scopes;
    }

    public Optional<Proposal> find(Job job, long id) {
        Visibility space = Visibility.ofSpace(job.spaceId());
        proposals.find(space, id).ifPresent(proposal -> scopes.lock(proposal.scopeRef()));
        return proposals.find(space, id);
    }

    public Proposal require(Job job, long id) {
        return find(job, id).orElseThrow(() -> CairnException.notFound("proposal_not_found", "The proposal is gone."));
    }

    public Outcome outcome(Job job, long id) {
        Proposal proposal = require(job, id);
        return new Outcome(id, proposal.kind(), proposal.status(), proposal.checks());
    }
}
