package dev.cairn.domain.evolve;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.models.reranking.RerankerProvider;
import dev.cairn.search.index.ActiveEmbedder;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler.Effect;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs {@link ProposalScopeCheck}, {@link SafetyCheck} and {@link RecallCheck} on a proposal. To see its effect, it
 * applies the proposal under a savepoint. The change is kept only if every check passes and the caller asked for the
 * proposal to be promoted (applied for good).
 */
@Singleton
class ProposalChecker {
    private static final Job.Cause LOADING = new Job.Cause("model_loading", "A search model is still loading.");

    private final ProposalScopeCheck scopeCheck;
    private final SafetyCheck safetyCheck;
    private final RecallCheck recallCheck;
    private final ProposalApplier proposalApplier;
    private final SavepointTrial trialTransaction;
    private final MemoryRepository memories;
    private final ProposalRepository proposals;
    private final AuditLog audit;
    private final ActiveEmbedder embedder;
    private final RerankerProvider rerankers;

    ProposalChecker(
            ProposalScopeCheck scopeCheck,
            SafetyCheck safetyCheck,
            RecallCheck recallCheck,
            ProposalApplier proposalApplier,
            SavepointTrial trialTransaction,
            MemoryRepository memories,
            ProposalRepository proposals,
            AuditLog audit,
            ActiveEmbedder embedder,
            RerankerProvider rerankers) {
        this.rerankers = rerankers;
        this.embedder = embedder;
        this.scopeCheck = scopeCheck;
        this.safetyCheck = safetyCheck;
        this.recallCheck = recallCheck;
        this.proposalApplier = proposalApplier;
        this.trialTransaction = trialTransaction;
        this.memories = memories;
        this.proposals = proposals;
        this.audit = audit;
    }

    /**
     * Checks the proposal and stores the outcome. Needs a transaction, and a proposal read under its scope's lock.
     *
     * @param statusIfPassed the proposal's new status if no check vetoes it; only PROMOTED keeps the change
     */
    public void examine(Proposal proposal, ProposalStatus statusIfPassed, Actor actor) {
        Map<MemoryId, Memory> named = memories.find(
                Visibility.ofSpace(proposal.scopeRef().spaceId()),
                proposal.plan().ids());
        List<ProposalCheckResult> checks = new ArrayList<>(List.of(scopeCheck.before(proposal, named)));
        if (allPassed(checks)) {
            checks.add(safetyCheck.check(proposal, named, actor));
        }
        if (allPassed(checks)) {
            List<RecallCheck.Replay> replays = recallCheck.before(proposal, named);
            SavepointTrial.Trial trial = trialTransaction.begin(proposal.scopeRef());
            PromotionSnapshot snapshot = proposalApplier.apply(proposal, named, actor);
            scopeCheck
                    .after(proposal, snapshot, trial.touched())
                    .ifPresentOrElse(
                            veto -> checks.set(0, veto), () -> checks.add(recallCheck.after(proposal, replays)));
            if (allPassed(checks) && statusIfPassed == ProposalStatus.PROMOTED) {
                trial.keep();
                proposals.markPromoted(proposal, checks, snapshot, actor.person());
                audit.record(proposal.scopeRef().spaceId(), actor.userId(), "proposal.promoted", proposal.id());
                return;
            }
            trial.discard();
        }
        proposals.saveCheckResults(proposal, allPassed(checks) ? statusIfPassed : ProposalStatus.VETOED, checks);
    }

    /** Postpones a check while the embedder or the reranker is loading, because searches would give unusual results. */
    Effect whenModelsLoaded(Effect check) {
        return embedder.settled() && rerankers.settled()
                ? check
                : () -> NextStep.postpone(Duration.ofSeconds(1), LOADING);
    }

    private static boolean allPassed(List<ProposalCheckResult> checks) {
        return checks.stream().allMatch(ProposalCheckResult::passed);
    }
}
