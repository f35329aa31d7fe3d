package dev.cairn.gateway.console.overview;

import dev.cairn.core.error.Failures;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.text.PageRequest;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.console.review.Questions;
import dev.cairn.gateway.distil.LlmDesk;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatus;
import dev.cairn.store.evolve.ProposalRepository;
import dev.cairn.store.hooks.AgentHosts;
import dev.cairn.store.jobs.JobCounts;
import dev.cairn.store.memory.MemoryLists;
import dev.cairn.store.review.Verdicts;
import dev.cairn.store.space.Activity;
import dev.cairn.store.space.SpaceCounts;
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
    private final SpaceCounts counts;
    private final Activity activity;
    private final IndexStatus index;
    private final LlmDesk llm;
    private final AgentHosts agents;
    private final MemoryLists memories;
    private final Verdicts verdicts;
    private final Questions questions;
    private final ProposalRepository proposals;

    OverviewPage(
            JobCounts jobs,
            SpaceCounts counts,
            Activity activity,
            IndexStatus index,
            LlmDesk llm,
            AgentHosts agents,
            MemoryLists memories,
            Verdicts verdicts,
            Questions questions,
            ProposalRepository proposals) {
        this.jobs = jobs;
        this.counts = counts;
        this.activity = activity;
        this.index = index;
        this.llm = llm;
        this.agents = agents;
        this.memories = memories;
        this.verdicts = verdicts;
        this.questions = questions;
        this.proposals = proposals;
    }

    record Waiting(long questions, long proposals) {
        public long all() {
            return questions + proposals;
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
            SpaceCounts.@Nullable Counts counts,
            @Nullable Index index,
            LlmDesk.@Nullable Standing llm,
            @Nullable Chart writes,
            @Nullable Chart tokens,
            @Nullable List<AgentHosts.Connected> agents,
            @Nullable List<Memory> latest,
            Verdicts.@Nullable Tally verdicts) {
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

    private Reply show(Visit visit) {
        Caller caller = visit.caller();
        Visibility space = visit.visibility();
        MemoryLists.Filter unchecked = new MemoryLists.Filter(null, MemoryStatus.ACTIVE, null, false, true);
        return Reply.page(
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

    private Tiles tiles(Visit visit) {
        List<JobCounts.AtStage> stages = read(() -> jobs.byStage(visit.caller(), visit.visibility()));
        return new Tiles(
                stages == null
                        ? null
                        : stages.stream()
                                .mapToLong(JobCounts.AtStage::unfinished)
                                .sum(),
                read(() -> new Waiting(questions.count(visit).all(), proposals.waiting(visit.visibility()))),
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
