package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.tasks.ProjectListService;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reports recent activity for the console: the projects that were worked on, and each project's sessions and changed
 * memories.
 */
@Singleton
public class ProjectActivityService {
    private static final int SESSIONS = 6;
    private static final int CHANGES = 5;

    /**
     * An event in a project. It is either a session, with the items that hooks added to it, or a change to a memory.
     */
    public record ProjectEvent(
            Instant at,
            TimelineService.@Nullable TimelineEntry session,
            List<ShownItemHistoryService.InjectionView> given,
            ProjectActivityRepository.@Nullable ChangedMemory change) {
        public long unhelpful() {
            return given.stream()
                    .filter(ShownItemHistoryService.InjectionView::unhelpful)
                    .count();
        }
    }

    private final ProjectActivityRepository activity;
    private final ProjectListService projects;
    private final TimelineService timeline;
    private final ShownItemHistoryService injections;

    ProjectActivityService(
            ProjectActivityRepository activity,
            ProjectListService projects,
            TimelineService timeline,
            ShownItemHistoryService injections) {
        this.activity = activity;
        this.projects = projects;
        this.timeline = timeline;
        this.injections = injections;
    }

    /**
     * Lists the projects that are neither empty nor archived, the most recently written first, followed by the global
     * scope.
     */
    public List<ProjectListService.ProjectEntry> latest(Visibility visibility) {
        Map<Scope, ProjectListService.ProjectEntry> listed = new HashMap<>();
        listed.put(Scope.GLOBAL, new ProjectListService.ProjectEntry(Scope.GLOBAL, "", null, List.of()));
        projects.all(visibility).forEach(project -> listed.put(project.scope(), project));
        return activity.latest(visibility).stream()
                .flatMap(scope -> Stream.ofNullable(listed.get(scope)))
                .filter(project -> !project.archived())
                .toList();
    }

    /** Lists the project's sessions and changed memories, latest first. */
    public List<ProjectEvent> events(Caller caller, Visibility visibility, Scope scope) {
        Stream<ProjectEvent> sessions = timeline.latest(visibility, scope, SESSIONS).stream()
                .map(entry -> new ProjectEvent(entry.at(), entry, injections.of(caller, entry.archiveId()), null));
        Stream<ProjectEvent> changes = activity.changes(visibility, scope, CHANGES).stream()
                .map(change -> new ProjectEvent(change.at(), null, List.of(), change));
        return Stream.concat(changes, sessions)
                .sorted(Comparator.comparing(ProjectEvent::at).reversed())
                .toList();
    }
}
