package dev.cairn.evolve.run;

import dev.cairn.core.evolve.Policy;
import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.ProposalStatus;
import dev.cairn.core.evolve.RunOrder;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Shelf;
import dev.cairn.evolve.EvolveSettings;
import dev.cairn.evolve.check.Examiner;
import dev.cairn.evolve.find.Finder;
import dev.cairn.evolve.find.FlagAllowance;
import dev.cairn.evolve.find.Survey;
import dev.cairn.evolve.find.Survey.Skipped;
import dev.cairn.memory.llm.MeteredLlm;
import dev.cairn.memory.llm.Payer;
import dev.cairn.store.evolve.EvolveMarks;
import dev.cairn.store.evolve.Policies;
import dev.cairn.store.evolve.ProposalRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/**
 * A run, in short steps that any replica can take up: a finder proposes a batch, each proposal is checked, and so on
 * through every finder and every shelf.
 */
@Singleton
class Run implements JobHandler {
    /** Checks hold the shelf's lock, so a step ends after this long and lets waiting writes through. */
    private static final Duration STEP = Duration.ofMillis(250);

    private static final int CHECKS_PER_STEP = 20;

    /** Where a run has got to: the first shelf that is not done, the finder on it, and that finder's position. */
    record Progress(long shelf, int finder, long after, int examined, int flagged, List<Skipped> skipped) {
        static final Progress START = new Progress(0, 0, 0, 0, 0, List.of());
    }

    /** {@code examined} is how many memories were compared with their neighbours. */
    record Result(boolean dryRun, int examined, List<ProposalRepository.Brief> proposals, List<Skipped> skipped) {}

    private final Finders finders;
    private final Examiner examiner;
    private final ProposalRepository proposals;
    private final LockedProposals locked;
    private final Policies policies;
    private final EvolveMarks marks;
    private final Shelves shelves;
    private final MeteredLlm llm;
    private final ModelWait model;
    private final EvolveSettings settings;

    Run(
            Finders finders,
            Examiner examiner,
            ProposalRepository proposals,
            LockedProposals locked,
            Policies policies,
            EvolveMarks marks,
            Shelves shelves,
            MeteredLlm llm,
            ModelWait model,
            EvolveSettings settings) {
        this.finders = finders;
        this.examiner = examiner;
        this.proposals = proposals;
        this.locked = locked;
        this.policies = policies;
        this.marks = marks;
        this.shelves = shelves;
        this.llm = llm;
        this.model = model;
        this.settings = settings;
    }

    @Override
    public Stage stage() {
        return Stage.EVOLVING;
    }

    @Override
    public Effect prepare(Job job) {
        RunOrder order = job.input(RunOrder.class);
        List<Long> unchecked = proposals.unchecked(job.id(), CHECKS_PER_STEP);
        if (!unchecked.isEmpty()) {
            return model.before(() -> check(job, order, unchecked));
        }
        Progress progress = job.result(Progress.class).orElse(Progress.START);
        Visibility space = Visibility.ofSpace(job.spaceId());
        return (order.scope() == null ? shelves.readable(space, null) : shelves.exactly(space, order.scope()))
                .stream()
                        .filter(shelf -> shelf.id() >= progress.shelf())
                        .findFirst()
                        .map(shelf -> propose(job, order, shelf, progress))
                        .orElse(() -> Next.succeed(new Result(
                                order.dryRun(), progress.examined(), proposals.ofRun(job.id()), progress.skipped())));
    }

    private Effect propose(Job job, RunOrder order, Shelf shelf, Progress progress) {
        List<Finder> all = finders.of(order);
        boolean begun = shelf.id() == progress.shelf();
        int finder = begun ? progress.finder() : 0;
        if (finder == all.size()) {
            return () -> {
                if (!order.dryRun() && order.threshold() == null) {
                    marks.markRun(shelf);
                }
                return Next.again(new Progress(
                        shelf.id() + 1, 0, 0, progress.examined(), progress.flagged(), progress.skipped()));
            };
        }
        Payer payer = order.scheduled() ? new Payer(job.spaceId(), null, job.id(), true) : Payer.of(job);
        FlagAllowance flags = new FlagAllowance(progress.flagged(), settings.maxFlags());
        Survey survey = new Survey(shelf, order, llm, payer, progress.skipped(), flags);
        survey.noteMissingLlm(finders.llmTasksOf(order));
        Finder.Batch batch = all.get(finder).find(survey, begun ? progress.after() : 0);
        return () -> {
            shelves.lock(shelf);
            batch.ideas().get().forEach(idea -> proposals.propose(shelf, job.id(), idea.plan(), idea.draft()));
            return Next.again(new Progress(
                    shelf.id(),
                    batch.next().isPresent() ? finder : finder + 1,
                    batch.next().orElse(0),
                    progress.examined() + survey.examined(),
                    flags.raised(),
                    survey.skipped()));
        };
    }

    private Next check(Job job, RunOrder order, List<Long> ids) {
        boolean manual = policies.of(job.spaceId()) == Policy.MANUAL;
        long end = System.nanoTime() + STEP.toNanos();
        for (long id : ids) {
            locked.find(job, id)
                    .filter(proposal ->
                            proposal.status().isOpen() && proposal.checks().isEmpty())
                    .ifPresent(proposal -> examiner.examine(proposal, ifSound(proposal, order, manual), Actor.CAIRN));
            if (System.nanoTime() - end > 0) {
                break;
            }
        }
        return Next.again(null);
    }

    private static ProposalStatus ifSound(Proposal proposal, RunOrder order, boolean manual) {
        if (order.dryRun()) {
            boolean waiting = proposal.plan().unsure() || proposal.status() == ProposalStatus.NEEDS_REVIEW;
            return waiting ? ProposalStatus.NEEDS_REVIEW : ProposalStatus.PROPOSED;
        }
        return manual || proposal.plan().unsure() ? ProposalStatus.NEEDS_REVIEW : ProposalStatus.PROMOTED;
    }
}
