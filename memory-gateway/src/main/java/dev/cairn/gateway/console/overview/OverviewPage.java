package dev.cairn.gateway.console.overview;

import dev.cairn.core.error.Failures;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.context.AgentHostRepository;
import dev.cairn.domain.distillation.LlmSwitchService;
import dev.cairn.domain.evolve.ProposalRepository;
import dev.cairn.domain.review.SpotCheckRepository;
import dev.cairn.domain.status.ActivityRepository;
import dev.cairn.domain.status.SpaceCountRepository;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.review.WaitingCounts;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatus;
import dev.cairn.store.jobs.JobCounts;
import dev.cairn.store.memory.MemoryListRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** How a space is doing. Each part is read by itself, and one that cannot be read is null: unknown, and not zero. */
@Singleton
class OverviewPage implements ConsolePage {
    private static final Logger LOG = Logger.getLogger(OverviewPage.class);
    private static final int DAYS = 30;
    private static final PageRequest LATEST = new PageRequest(null, 5);

    private final JobCounts jobs;
    private final SpaceCountRepository counts;
    private final ActivityRepository activity;
    private final IndexStatus index;
    private final LlmSwitchService llm;
    private final AgentHostRepository agents;
    private final MemoryListRepository memories;
    private final SpotCheckRepository verdicts;
    private final WaitingCounts waitingCounts;
    private final ProposalRepository proposals;

    OverviewPage(
            JobCounts jobs,
            SpaceCountRepository counts,
            ActivityRepository activity,
            IndexStatus index,
            LlmSwitchService llm,
            AgentHostRepository agents,
            MemoryListRepository memories,
            SpotCheckRepository verdicts,
            WaitingCounts waitingCounts,
            ProposalRepository proposals) {
        this.jobs = jobs;
        this.counts = counts;
        this.activity = activity;
        this.index = index;
        this.llm = llm;
        this.agents = agents;
        this.memories = memories;
        this.verdicts = verdicts;
        this.waitingCounts = waitingCounts;
        this.proposals = proposals;
    }

    record Waiting(long waitingCounts, long proposals) {
        public long all() {
            return waitingCounts + proposals;
        }
    }

    record Tiles(
            @Nullable Long inProgress,
            @Nullable Waiting needsYou,
            @Nullable Long failed,
            @Nullable Long done) {}

    /** {@code percent} is null while no model has loaded, and {@code behindSince} when nothing waits. */
    record Index(
            IndexCoverage coverage,
            @Nullable Long percent,
            @Nullable Instant behindSince) {}

    record Overview(
            Tiles tiles,
            SpaceCountRepository.@Nullable Counts counts,
            @Nullable Index index,
            LlmSwitchService.@Nullable Standing llm,
            @Nullable Chart writes,
            @Nullable Chart tokens,
            @Nullable List<AgentHostRepository.Connected> agents,
            @Nullable List<Memory> latest,
            SpotCheckRepository.@Nullable Tally verdicts) {
        public boolean isNew() {
            return counts != null && counts.scopes() == 0;
        }
    }

    @Override
    public Section section() {
        return Section.OVERVIEW;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/", this::show));
    }

    private PageReply show(PageCall visit) {
        Caller caller = visit.caller();
        Visibility space = visit.visibility();
        MemoryListRepository.Filter unchecked =
                new MemoryListRepository.Filter(null, MemoryStatus.ACTIVE, null, false, true);
        return PageReply.page(
                "overview/show",
                new Overview(
                        tiles(visit),
                        read(() -> counts.counts(space)),
                        read(() -> index(space)),
                        read(() -> llm.standing(caller, space)),
                        read(() -> Chart.of(activity.writes(visit.space(), DAYS, visit.zone()))),
                        read(() -> Chart.of(activity.tokens(caller.userId(), DAYS))),
                        read(() -> agents.of(caller.userId())),
                        read(() ->
                                memories.page(visit.space(), unchecked, LATEST).items()),
                        read(() -> verdicts.tally(space))));
    }

    private Tiles tiles(PageCall visit) {
        List<JobCounts.AtStage> stages = read(() -> jobs.byStage(visit.caller(), visit.visibility()));
        return new Tiles(
                stages == null
                        ? null
                        : stages.stream()
                                .mapToLong(JobCounts.AtStage::unfinished)
                                .sum(),
                read(() -> new Waiting(waitingCounts.count(visit).all(), proposals.waiting(visit.visibility()))),
                stages == null
                        ? null
                        : stages.stream().mapToLong(JobCounts.AtStage::failed).sum(),
                read(() -> jobs.succeededInADay(visit.caller(), visit.visibility())));
    }

    private Index index(Visibility space) {
        IndexCoverage coverage = index.of(space);
        long percent = coverage.entries() == 0 ? 100 : Math.min(100, 100 * coverage.vectors() / coverage.entries());
        return new Index(
                coverage,
                coverage.model() == null ? null : percent,
                activity.unsearchableSince(space).orElse(null));
    }

    private static <T> @Nullable T read(Supplier<T> part) {
        try {
            return part.get();
        } catch (RuntimeException e) {
            LOG.warnf("A part of the overview could not be read: %s", Failures.trace(e));
            return null;
        }
    }
}
