package dev.cairn.domain.evolve;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.evolve.EvolveRunContext.Skipped;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/**
 * Carries out an evolve run, which looks for improvements to memories. It works in short steps, so that any replica can
 * continue it. A step either has one {@link Proposer} propose some changes for one scope, or checks the proposals
 * made so far.
 */
@Singleton
class EvolveRunHandler implements JobHandler {
    /** Checks hold the scope's lock, so a step ends after this long and lets waiting writes through. */
    private static final Duration STEP = Duration.ofMillis(250);

    private static final int CHECKS_PER_STEP = 20;

    /**
     * A run's saved position: the first unfinished scope, the current {@link Proposer} ({@code finder}), and its
     * cursor.
     */
    record Progress(
            @JsonProperty("shelf") long scopeRef,
            int finder,
            long after,
            int examined,
            int flagged,
            List<Skipped> skipped) {
        static final Progress START = new Progress(0, 0, 0, 0, 0, List.of());
    }

    /** The result of a run. {@code examined} counts the memories that were compared with their neighbours. */
    record Result(
            boolean dryRun, int examined, List<ProposalRepository.ListedProposal> proposals, List<Skipped> skipped) {}

    private final ProposerList proposalFinders;
    private final ProposalChecker proposalChecker;
    private final ProposalRepository proposals;
    private final PromotionPolicyRepository policies;
    private final EvolveProgressRepository marks;
    private final ScopeRepository scopes;
    private final MeteredLlm llm;
    private final EvolveSettings settings;

    EvolveRunHandler(
            ProposerList proposalFinders,
            ProposalChecker proposalChecker,
            ProposalRepository proposals,
            PromotionPolicyRepository policies,
            EvolveProgressRepository marks,
            ScopeRepository scopes,
            MeteredLlm llm,
            EvolveSettings settings) {
        this.proposalFinders = proposalFinders;
        this.proposalChecker = proposalChecker;
        this.proposals = proposals;
        this.policies = policies;
        this.marks = marks;
        this.scopes = scopes;
        this.llm = llm;
        this.settings = settings;
    }

    @Override
    public Stage stage() {
        return Stage.EVOLVING;
    }

    @Override
    public Effect prepare(Job job) {
        EvolveRequest request = job.input(EvolveRequest.class);
        List<Long> unchecked = proposals.unchecked(job.id(), CHECKS_PER_STEP);
        if (!unchecked.isEmpty()) {
            return proposalChecker.whenModelsLoaded(() -> check(job, request, unchecked));
        }
        Progress progress = job.result(Progress.class).orElse(Progress.START);
        Visibility space = Visibility.ofSpace(job.spaceId());
        return (request.scope() == null ? scopes.readable(space, null) : scopes.exactly(space, request.scope()))
                .stream()
                        .filter(scopeRef -> scopeRef.id() >= progress.scopeRef())
                        .findFirst()
                        .map(scopeRef -> propose(job, request, scopeRef, progress))
                        .orElse(() -> NextStep.succeed(new Result(
                                request.dryRun(), progress.examined(), proposals.ofRun(job.id()), progress.skipped())));
    }

    private Effect propose(Job job, EvolveRequest request, ScopeRef scopeRef, Progress progress) {
        boolean own = job.kind().equals(EvolveJobs.SUMMARIES);
        List<Proposer> all = own ? proposalFinders.summaries() : proposalFinders.of(request);
        boolean begun = scopeRef.id() == progress.scopeRef();
        int finder = begun ? progress.finder() : 0;
        if (finder == all.size()) {
            return () -> {
                if (!own && !request.dryRun() && request.threshold() == null) {
                    marks.markRun(scopeRef);
                }
                return NextStep.again(new Progress(
                        scopeRef.id() + 1, 0, 0, progress.examined(), progress.flagged(), progress.skipped()));
            };
        }
        LlmCallAccount payer = request.scheduled()
                ? new LlmCallAccount(job.spaceId(), null, job.id(), true, false)
                : LlmCallAccount.of(job);

        EvolveRunContext run = new EvolveRunContext(
                scopeRef,
                request,
                llm,
                own ? LlmCallAccount.of(job).asOwnWork() : payer,
                progress.skipped(),
                progress.flagged(),
                settings.maxFlags());
        run.noteMissingLlm(proposalFinders.llmTasksOf(request));
        Proposer.Batch batch = all.get(finder).find(run, begun ? progress.after() : 0);
        return () -> {
            scopes.lock(scopeRef);
            batch.proposalDrafts()
                    .get()
                    .forEach(found -> proposals.propose(scopeRef, job.id(), found.plan(), found.draft()));
            return NextStep.again(new Progress(
                    scopeRef.id(),
                    batch.next().isPresent() ? finder : finder + 1,
                    batch.next().orElse(0),
                    progress.examined() + run.examined(),
                    run.flagged(),
                    run.skipped()));
        };
    }

    private NextStep check(Job job, EvolveRequest request, List<Long> ids) {
        boolean manual = policies.of(job.spaceId()) == PromotionPolicy.MANUAL;
        long end = System.nanoTime() + STEP.toNanos();
        for (long id : ids) {
            proposals
                    .findLocked(job.spaceId(), id)
                    .filter(proposal ->
                            proposal.status().isOpen() && proposal.checks().isEmpty())
                    .ifPresent(proposal ->
                            proposalChecker.examine(proposal, statusIfPassed(proposal, request, manual), Actor.CAIRN));
            if (System.nanoTime() - end > 0) {
                break;
            }
        }
        return NextStep.again(null);
    }

    private static ProposalStatus statusIfPassed(Proposal proposal, EvolveRequest request, boolean manual) {
        if (request.dryRun()) {
            boolean waiting = proposal.plan().unsure() || proposal.status() == ProposalStatus.NEEDS_REVIEW;
            return waiting ? ProposalStatus.NEEDS_REVIEW : ProposalStatus.PROPOSED;
        }
        return manual || proposal.plan().unsure() ? ProposalStatus.NEEDS_REVIEW : ProposalStatus.PROMOTED;
    }
}
