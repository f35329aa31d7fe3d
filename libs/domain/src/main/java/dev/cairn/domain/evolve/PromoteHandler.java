package dev.cairn.domain.evolve;

import dev.cairn.core.identity.Actor;
import dev.cairn.domain.evolve.EvolveJobs.Decision;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/**
 * Checks a proposal again when a person promotes it, and applies it. A veto is the job's result, and does not fail the
 * job.
 */
@Singleton
class PromoteHandler implements JobHandler {
    private final LockedProposals proposals;
    private final ProposalChecker proposalChecker;
    private final ModelReadiness model;

    PromoteHandler(LockedProposals proposals, ProposalChecker proposalChecker, ModelReadiness model) {
        this.proposals = proposals;
        this.proposalChecker = proposalChecker;
        this.model = model;
    }

    @Override
    public Stage stage() {
        return Stage.PROMOTING;
    }

    @Override
    public Effect prepare(Job job) {
        Decision decision = job.input(Decision.class);
        return model.before(() -> {
            Proposal proposal = proposals.require(job, decision.proposal());
            if (proposal.isPromotable()) {
                proposalChecker.examine(
                        proposal, ProposalStatus.PROMOTED, new Actor(job.userId(), decision.byPerson()));
            }
            return NextStep.succeed(proposals.outcome(job, proposal.id()));
        });
    }
}
