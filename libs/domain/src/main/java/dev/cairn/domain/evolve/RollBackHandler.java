package dev.cairn.domain.evolve;

import dev.cairn.core.identity.Actor;
import dev.cairn.domain.evolve.EvolveJobs.Decision;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/** Undoes a promoted proposal. The job fails, naming the cause, if one of its memories has changed since. */
@Singleton
class RollBackHandler implements JobHandler {
    private final ProposalRepository proposals;
    private final ProposalReverter proposalReverter;

    RollBackHandler(ProposalRepository proposals, ProposalReverter proposalReverter) {
        this.proposals = proposals;
        this.proposalReverter = proposalReverter;
    }

    @Override
    public Stage stage() {
        return Stage.ROLLING_BACK;
    }

    @Override
    public Effect prepare(Job job) {
        Decision decision = job.input(Decision.class);
        return () -> {
            proposalReverter.undo(proposals.requireLocked(job), new Actor(job.userId(), decision.byPerson()));
            return NextStep.succeed(EvolveJobs.DecisionResult.of(proposals.requireLocked(job)));
        };
    }
}
