package dev.cairn.evolve.run;

import dev.cairn.core.identity.Actor;
import dev.cairn.memory.evolve.Rollbacks;
import dev.cairn.store.evolve.EvolveWork.Decision;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Undoes one proposal, or fails with what has changed since. */
@Singleton
class RollBackProposal implements JobHandler {
    private final LockedProposals proposals;
    private final Rollbacks rollbacks;

    RollBackProposal(LockedProposals proposals, Rollbacks rollbacks) {
        this.proposals = proposals;
        this.rollbacks = rollbacks;
    }

    @Override
    public Stage stage() {
        return Stage.ROLLING_BACK;
    }

    @Override
    public Effect prepare(Job job) {
        Decision decision = job.input(Decision.class);
        return () -> {
            rollbacks.undo(proposals.require(job, decision.proposal()), new Actor(job.userId(), decision.byPerson()));
            return Next.succeed(proposals.outcome(job, decision.proposal()));
        };
    }
}
