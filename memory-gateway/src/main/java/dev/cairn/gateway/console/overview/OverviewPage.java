package dev.cairn.gateway.console.overview;

import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.context.AgentHostRepository;
import dev.cairn.domain.context.CaptureService;
import dev.cairn.domain.context.ProjectActivityService;
import dev.cairn.domain.context.ProjectOverviewService;
import dev.cairn.domain.distillation.LlmSwitchService;
import dev.cairn.domain.evolve.ProposalService;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.domain.review.SpotCheckTally;
import dev.cairn.domain.status.OverviewService;
import dev.cairn.domain.status.SpaceCounts;
import dev.cairn.domain.tasks.ProjectListService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.JobCounts;
import dev.cairn.store.memory.MemoryListRepository;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jspecify.annotations.Nullable;

/**
 * The home page. It shows the space's status and one project's brief, which is the context that an agent gets at a
 * session's start. By default that is the most recently active project. A part that cannot be read is shown as unknown.
 */
@Path(OverviewPage.PATH)
@RolesAllowed(Roles.PERSON)
public class OverviewPage extends ConsolePage {
    static final String PATH = "/overview";

    private static final Logger LOG = Logger.getLogger(OverviewPage.class);
    private static final int DAYS = 30;
    private static final PageRequest LATEST = new PageRequest(null, 4);
    private static final int TABS = 7;
    private static final MemoryListRepository.Filter UNCHECKED =
            new MemoryListRepository.Filter(null, MemoryStatus.ACTIVE, null, false, true, null);

    private final OverviewService overview;
    private final JobService jobs;
    private final LlmSwitchService llm;
    private final CaptureService capture;
    private final MemoryListService memories;
    private final CorrectionService corrections;
    private final ProposalService proposals;
    private final ProjectActivityService activity;
    private final ProjectOverviewService views;

    OverviewPage(
            OverviewService overview,
            JobService jobs,
            LlmSwitchService llm,
            CaptureService capture,
            MemoryListService memories,
            CorrectionService corrections,
            ProposalService proposals,
            ProjectActivityService activity,
            ProjectOverviewService views) {
        this.overview = overview;
        this.jobs = jobs;
        this.llm = llm;
        this.capture = capture;
        this.memories = memories;
        this.corrections = corrections;
        this.proposals = proposals;
        this.activity = activity;
        this.views = views;
    }

    @CheckedTemplate(basePath = "overview")
    static class Templates {
        static native TemplateInstance show(
                @Nullable List<ProjectListService.ProjectEntry> projects,
                ProjectOverviewService.@Nullable ProjectOverview view,
                Tiles tiles,
                @Nullable SpaceCounts counts,
                OverviewService.@Nullable IndexProgress index,
                LlmSwitchService.@Nullable LlmOverview llm,
                @Nullable Chart writes,
                @Nullable Chart tokens,
                @Nullable List<AgentHostRepository.Connected> agents,
                @Nullable List<Memory> latest,
                @Nullable SpotCheckTally verdicts);
    }

    public record Waiting(long questions, long proposals) {
        public long all() {
            return questions + proposals;
        }
    }

    public record Tiles(
            @Nullable Long inProgress,
            @Nullable Waiting needsYou,
            @Nullable Long failed,
            @Nullable Long done) {}

    /** Routes {@code /} to this page. Declaring a resource at {@code /} would turn the API's 405 answers into 404. */
    public static class AtRoot {
        @ServerRequestFilter(preMatching = true)
        public void route(ContainerRequestContext request, RoutingContext context) {
            if (context.request().path().equals("/")) {
                request.setRequestUri(URI.create(PATH));
            }
        }
    }

    @GET
    public TemplateInstance show() {
        Caller caller = call.caller();
        Visibility space = call.visibility();
        Scope wanted = Scope.parseFilter(call.value("scope"));
        List<ProjectListService.ProjectEntry> projects = read(() -> activity.latest(space));
        ProjectOverviewService.ProjectOverview view = Stream.ofNullable(projects)
                .flatMap(List::stream)
                .min(Comparator.comparing(project -> !project.scope().equals(wanted)))
                .map(project -> read(() -> views.of(call.caller(), call.visibility(), project)))
                .orElse(null);
        return Templates.show(
                projects == null || (view == null && !projects.isEmpty()) ? null : tabs(projects),
                view,
                tiles(caller, space),
                read(() -> overview.counts(space)),
                read(() -> overview.index(space)),
                read(() -> llm.overview(caller, space)),
                read(() -> Chart.of(overview.writes(call.space(), DAYS, call.zone()))),
                read(() -> Chart.of(overview.llmTokens(caller, DAYS))),
                read(() -> capture.agents(caller)),
                read(() -> memories.page(call.space(), UNCHECKED, LATEST).items()),
                read(() -> corrections.tally(space)));
    }

    /** Returns the projects to show as tabs: the most recently active ones, and then the global scope. */
    private static List<ProjectListService.ProjectEntry> tabs(List<ProjectListService.ProjectEntry> projects) {
        return Stream.concat(
                        projects.stream().limit(TABS),
                        projects.stream()
                                .skip(TABS)
                                .filter(project -> project.scope().isGlobal()))
                .toList();
    }

    private Tiles tiles(Caller caller, Visibility space) {
        List<JobCounts.StageCounts> stages = read(() -> jobs.byStage(caller, space));
        return new Tiles(
                stages == null
                        ? null
                        : stages.stream()
                                .mapToLong(JobCounts.StageCounts::unfinished)
                                .sum(),
                read(() -> new Waiting(overview.waiting(space).all(), proposals.waiting(space))),
                stages == null
                        ? null
                        : stages.stream()
                                .mapToLong(JobCounts.StageCounts::failed)
                                .sum(),
                read(() -> jobs.succeededInADay(caller, space)));
    }

    private static <T> @Nullable T read(Supplier<T> part) {
        try {
            return part.get();
        } catch (RuntimeException e) {
            LOG.warnf("A part of the overview could not be read: %s", ExceptionLogFormatter.trace(e));
            return null;
        }
    }
}
