package dev.cairn.evolve.run;

import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.ProposalStatus;
import dev.cairn.core.identity.Actor;
import dev.cairn.evolve.check.Examiner;
import dev.cairn.store.evolve.EvolveWork.Decision;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Checks a proposal again for the person who wants it, and applies it. A veto is a result, not a failure. */
@Singleton
class PromoteProposal implements JobHandler {
    private final LockedProposals proposals;
    private final Examiner examiner;
    private final ModelWait model;

    PromoteProposal(LockedProposals proposals, Examiner examiner, ModelWait model) {
        this.proposals = proposals;
        this.examiner = examiner;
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
                examiner.examine(proposal, ProposalStatus.PROMOTED, new Actor(job.userId(), decision.byPerson()));
            }
            return Next.succeed(proposals.outcome(job, proposal.id()));
        });
    }
}
