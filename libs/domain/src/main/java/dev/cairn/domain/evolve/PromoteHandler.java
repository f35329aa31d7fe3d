package dev.cairn.domain.evolve;

import dev.cairn.core.identity.Actor;
import dev.cairn.domain.evolve.EvolveJobs.Decision;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/**
 * Checks a {@link Proposal} again when a person asks to apply (promote) it, and applies it if it passes. If a check
 * vetoes it, the job still succeeds, and its result reports the veto.
 */
@Singleton
class PromoteHandler implements JobHandler {
    private final ProposalRepository proposals;
    private final ProposalChecker proposalChecker;

    PromoteHandler(ProposalRepository proposals, ProposalChecker proposalChecker) {
        this.proposals = proposals;
        this.proposalChecker = proposalChecker;
    }

    @Override
    public Stage stage() {
        return Stage.PROMOTING;
    }

    @Override
    public Effect prepare(Job job) {
        Decision decision = job.input(Decision.class);
        return proposalChecker.whenModelsLoaded(() -> {
            Proposal proposal = proposals.requireLocked(job);
            if (proposal.isPromotable()) {
                proposalChecker.examine(
                        proposal, ProposalStatus.PROMOTED, new Actor(job.userId(), decision.byPerson()));
            }
            return NextStep.succeed(EvolveJobs.DecisionResult.of(proposals.requireLocked(job)));
        });
    }
}
