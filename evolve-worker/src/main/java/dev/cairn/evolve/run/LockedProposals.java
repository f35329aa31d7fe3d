package dev.cairn.evolve.run;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.evolve.CheckResult;
import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.ProposalKind;
import dev.cairn.core.evolve.ProposalStatus;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.evolve.ProposalRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Reads a job's proposals under the lock of their shelf. Needs a transaction. */
@Singleton
class LockedProposals {
    /** The result of a promotion or a rollback. */
    record Outcome(long id, ProposalKind kind, ProposalStatus status, List<CheckResult> checks) {}

    private final ProposalRepository proposals;
    private final Shelves shelves;

    LockedProposals(ProposalRepository proposals, Shelves shelves) {
        this.proposals = proposals;
        this.shelves = shelves;
    }

    Optional<Proposal> find(Job job, long id) {
        Visibility space = Visibility.ofSpace(job.spaceId());
        proposals.find(space, id).ifPresent(proposal -> shelves.lock(proposal.shelf()));
        return proposals.find(space, id);
    }

    Proposal require(Job job, long id) {
        return find(job, id).orElseThrow(() -> CairnException.notFound("proposal_not_found", "The proposal is gone."));
    }

    Outcome outcome(Job job, long id) {
        Proposal proposal = require(job, id);
        return new Outcome(id, proposal.kind(), proposal.status(), proposal.checks());
    }
}
