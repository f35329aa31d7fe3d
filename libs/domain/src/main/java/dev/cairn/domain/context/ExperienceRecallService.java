package dev.cairn.domain.context;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.experience.Experience;
import dev.cairn.domain.experience.ExperienceMatcher;
import dev.cairn.domain.experience.ExperienceReport;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.domain.experience.ExperienceRequestParser;
import dev.cairn.domain.experience.ExperienceRequests.RecallRequest;
import dev.cairn.domain.experience.ExperienceView.Verification;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.experience.VerificationLevel;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.sharing.PublicationViewService;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.TaskRepository;
import dev.cairn.search.analysis.TopicTerms;
import dev.cairn.search.block.ExcerptSelector;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the recorded methods (ways of solving a problem) that are verified to work and suit the caller's situation.
 * Recalling a method does not count as a successful use of it.
 */
@Singleton
public class ExperienceRecallService {

    private static final int MAX_RESULTS = 3;
    private static final int REASON_TERMS = 8;
    private static final int DEFAULT_CHARS = 1500;

    /** The most methods whose verification reports are read for one call. */
    private static final int SHORTLIST = 50;

    // Relevance has the largest weight. The other weights order methods that are about equally relevant.
    private static final double RELEVANCE_WEIGHT = 0.55;
    private static final double CONDITIONS_WEIGHT = 0.20;
    private static final double EVIDENCE_WEIGHT = 0.15;
    private static final double PROJECT_WEIGHT = 0.10;

    private static final ExcerptSelector FROM_START = new ExcerptSelector("");

    /**
     * Who wants the methods. {@code FULL}, the default, is for an agent that asks, and returns several. {@code HOOK} is
     * for a hook that adds text unasked, and returns only the best method.
     */
    enum RecallMode implements Labelled {
        FULL,
        HOOK
    }

    /**
     * A recalled method. {@code truncated} is true if its problem, its steps and the quote that proves it may have been
     * shortened to fit {@code max_chars}.
     */
    public record Preview(
            long id,
            String project,
            String problem,
            Map<String, String> conditions,
            List<String> steps,
            List<String> exclusions,
            boolean truncated,
            VerificationLevel.Validation validationLevel,
            int successCount,
            int failureCount,
            double score,
            String matchReason,
            boolean adaptationRequired,
            String instruction,
            Verification verification) {

        int chars() {
            String quote =
                    verification.proof() == null ? null : verification.proof().quote();
            return problem.length()
                    + (quote == null ? 0 : quote.length())
                    + Stream.of(steps, exclusions, conditions.keySet(), conditions.values())
                            .mapToInt(texts -> String.join("", texts).length())
                            .sum();
        }
    }

    /**
     * The recalled methods. {@code sharedKnowledge} lists verified methods that other users have published, and is
     * empty for a hook.
     */
    public record Recalled(
            int usedChars,
            List<Preview> results,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<PublicationViewService.PublicationView> sharedKnowledge) {}

    private record ScoredMethod(
            Experience experience, VerificationLevel level, double score, boolean adapt, String reason) {}

    private final SearchFieldValidator queries;
    private final ExperienceRequestParser fields;
    private final ProjectNameResolver names;
    private final TaskRepository tasks;
    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final PublicationViewService published;

    ExperienceRecallService(
            SearchFieldValidator queries,
            ExperienceRequestParser fields,
            ProjectNameResolver names,
            TaskRepository tasks,
            ExperienceRepository experiences,
            ReportRepository reports,
            PublicationViewService published) {
        this.queries = queries;
        this.fields = fields;
        this.names = names;
        this.tasks = tasks;
        this.experiences = experiences;
        this.reports = reports;
        this.published = published;
    }

    public Recalled recall(Caller caller, @Nullable String space, RecallRequest request) {
        Visibility visibility = caller.searching(space);
        String taskId = FieldChecks.name("workstream_id", request.workstreamId());
        String mode = FieldChecks.name("mode", request.mode());
        boolean hook = mode != null && Labelled.parse(RecallMode.class, "mode", mode) == RecallMode.HOOK;
        String query = queries.query(request.query());
        ExperienceMatcher fit = new ExperienceMatcher(
                TopicTerms.of(query), fields.conditions("constraints", request.constraints()), taskId);
        Scope scope = scope(visibility, request.project(), taskId);
        List<ScoredMethod> best = experiences
                .findByTerms(visibility, scope, fit.query().all(), SHORTLIST)
                .stream()
                .filter(experience -> fit.isAbout(experience.method()) && fit.allows(experience.method()))
                .flatMap(experience -> match(experience, fit, scope).stream())
                .sorted(Comparator.comparingDouble(ScoredMethod::score).reversed())
                .limit(hook ? 1 : MAX_RESULTS)
                .toList();
        int maxChars = SearchFieldValidator.chars(request.maxChars(), DEFAULT_CHARS);
        List<Preview> previews = within(best, maxChars);
        int used = previews.stream().mapToInt(Preview::chars).sum();
        List<PublicationViewService.PublicationView> shared = new ArrayList<>();
        for (var other : hook
                ? List.<PublicationViewService.PublicationView>of()
                : published.verified(caller, visibility, query, scope, MAX_RESULTS)) {
            int chars = other.title().length() + other.summary().length();
            if (used + chars <= maxChars
                    && previews.stream().noneMatch(own -> Long.valueOf(own.id()).equals(other.sourceContextId()))) {
                shared.add(other);
                used += chars;
            }
        }
        return new Recalled(used, previews, shared);
    }

    private Scope scope(Visibility visibility, @Nullable String project, @Nullable String taskId) {
        return (project == null || project.isBlank()) && taskId != null
                ? tasks.find(visibility, taskId)
                        .map(task -> task.project().scopeRef().scope())
                        .orElse(Scope.GLOBAL)
                : names.scopeOf(visibility, project);
    }

    private Optional<ScoredMethod> match(Experience experience, ExperienceMatcher fit, Scope scope) {
        List<ExperienceReport> reported = reports.of(experience);
        VerificationLevel level = VerificationLevel.of(reported);
        if (!level.isVerified() || fit.isRuledOutBy(reported)) {
            return Optional.empty();
        }
        ExperienceMethod method = experience.method();
        boolean home = experience.scopeRef().scope().equals(scope);
        double score = RELEVANCE_WEIGHT * fit.relevance(method)
                + CONDITIONS_WEIGHT * fit.confirmed(method)
                + EVIDENCE_WEIGHT
                        * (level.successes().size() + 1.0)
                        / (level.verdicts().size() + 2)
                + (home ? PROJECT_WEIGHT : 0);
        return Optional.of(new ScoredMethod(
                experience,
                level,
                Math.round(score * 1000) / 1000.0,
                !home || fit.confirmed(method) < 1,
                "Shares: "
                        + String.join(
                                ", ",
                                fit.shared(method).stream().limit(REASON_TERMS).toList())));
    }

    /**
     * Fits the matches into {@code maxChars}. The best one is shortened if necessary, except for its conditions and
     * exclusions. The others are included whole or left out.
     */
    private static List<Preview> within(List<ScoredMethod> matches, int maxChars) {
        List<Preview> previews = new ArrayList<>();
        int used = 0;
        for (ScoredMethod match : matches) {
            Preview preview = preview(match, Integer.MAX_VALUE);
            for (int each = maxChars;
                    previews.isEmpty() && preview.chars() > maxChars && each > 2;
                    each = each * 4 / 5) {
                preview = preview(match, each);
            }
            if (used + preview.chars() <= maxChars) {
                previews.add(preview);
                used += preview.chars();
            }
        }
        return previews;
    }

    private static Preview preview(ScoredMethod match, int charsEach) {
        ExperienceMethod method = match.experience().method();
        VerificationLevel level = match.level();
        return new Preview(
                match.experience().id(),
                ProjectNameResolver.nameOf(match.experience().scopeRef().scope()),
                FROM_START.marked(method.problem(), charsEach),
                method.conditions(),
                method.steps().stream()
                        .map(step -> FROM_START.marked(step, charsEach))
                        .toList(),
                method.exclusions(),
                charsEach != Integer.MAX_VALUE,
                level.validation(),
                level.successes().size(),
                level.failures(),
                match.score(),
                match.reason(),
                match.adapt(),
                match.adapt()
                        ? "Proven elsewhere, or under conditions that you have not confirmed: check them, and adapt it."
                        : "Proven under these conditions. Check the result all the same.",
                Verification.of(level, charsEach));
    }
}
