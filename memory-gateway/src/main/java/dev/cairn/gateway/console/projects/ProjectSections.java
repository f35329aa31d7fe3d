package dev.cairn.gateway.console.projects;

import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.context.BriefService;
import dev.cairn.domain.context.ProjectActivityService;
import dev.cairn.domain.context.ProjectBrief;
import dev.cairn.domain.experience.ExperienceService;
import dev.cairn.domain.experience.ExperienceView;
import dev.cairn.domain.tasks.ProjectListService;
import dev.cairn.gateway.console.PageCall;
import jakarta.inject.Singleton;
import java.util.List;

/** Gathers what the home page and a project's own page both show. */
@Singleton
public class ProjectSections {
    private static final int SOLVED = 3;

    public record ProjectView(
            ProjectListService.ProjectEntry project,
            ProjectBrief brief,
            List<ExperienceView> solved,
            List<ProjectActivityService.ProjectEvent> events) {}

    private final PageCall call;
    private final BriefService briefs;
    private final ProjectActivityService activity;
    private final ExperienceService experiences;

    ProjectSections(
            PageCall call, BriefService briefs, ProjectActivityService activity, ExperienceService experiences) {
        this.call = call;
        this.briefs = briefs;
        this.activity = activity;
        this.experiences = experiences;
    }

    public ProjectView of(ProjectListService.ProjectEntry project) {
        List<ExperienceView> solved = project.scope().isGlobal()
                ? List.of()
                : experiences
                        .withReports(call.visibility(), project.scope(), new PageRequest(null, 3 * SOLVED))
                        .items()
                        .stream()
                        .filter(experience -> experience.verification().verified())
                        .limit(SOLVED)
                        .toList();
        return new ProjectView(
                project,
                briefs.read(call.caller(), call.visibility(), project.scope()),
                solved,
                activity.events(call.caller(), call.visibility(), project.scope()));
    }
}
