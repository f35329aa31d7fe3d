package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.experience.ExperienceService;
import dev.cairn.domain.experience.ExperienceView;
import dev.cairn.domain.tasks.ProjectListService;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Gathers a project's overview for a person: the context that an agent would start with ({@link ProjectBrief}), the
 * problems solved in the project, and its latest events.
 */
@Singleton
public class ProjectOverviewService {
    private static final int SOLVED_SHOWN = 3;

    public record ProjectOverview(
            ProjectListService.ProjectEntry project,
            ProjectBrief brief,
            List<ExperienceView> solved,
            List<ProjectActivityService.ProjectEvent> events) {}

    private final BriefService briefs;
    private final ProjectActivityService activity;
    private final ExperienceService experiences;

    ProjectOverviewService(BriefService briefs, ProjectActivityService activity, ExperienceService experiences) {
        this.briefs = briefs;
        this.activity = activity;
        this.experiences = experiences;
    }

    public ProjectOverview of(Caller caller, Visibility visibility, ProjectListService.ProjectEntry project) {
        List<ExperienceView> solved = project.scope().isGlobal()
                ? List.of()
                : experiences
                        .withReports(visibility, project.scope(), new PageRequest(null, 3 * SOLVED_SHOWN))
                        .items()
                        .stream()
                        .filter(experience -> experience.verification().verified())
                        .limit(SOLVED_SHOWN)
                        .toList();
        return new ProjectOverview(
                project,
                briefs.read(caller, visibility, project.scope()),
                solved,
                activity.events(caller, visibility, project.scope()));
    }
}
