package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.tasks.TaskViews.TaskDetail;
import dev.cairn.domain.tasks.TaskViews.TaskSummary;
import dev.cairn.domain.tasks.WorkspaceProjectResolver.ProjectMatch;
import dev.cairn.search.analysis.TopicTerms;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists tasks, and finds unfinished ones by a project's name, a task's id or words of its objective. It only reads, so
 * it never changes which task a workspace (a working folder) is focused on.
 */
@Singleton
public class TaskFinder {

    private static final int DEFAULT_LIMIT = 10;

    private final SearchFieldValidator queries;
    private final TaskRequestParser parser;
    private final ProjectNameResolver names;
    private final ProjectRepository projects;
    private final WorkspaceRepository workspaces;
    private final WorkspaceProjectResolver projectResolver;
    private final TaskRepository tasks;
    private final TimeZoneService zones;

    TaskFinder(
            SearchFieldValidator queries,
            TaskRequestParser parser,
            ProjectNameResolver names,
            ProjectRepository projects,
            WorkspaceRepository workspaces,
            WorkspaceProjectResolver projectResolver,
            TaskRepository tasks,
            TimeZoneService zones) {
        this.queries = queries;
        this.parser = parser;
        this.names = names;
        this.projects = projects;
        this.workspaces = workspaces;
        this.projectResolver = projectResolver;
        this.tasks = tasks;
        this.zones = zones;
    }

    /** The result codes of a search for a task. */
    public enum FindCode implements Labelled {
        OK,
        AMBIGUOUS,
        PROJECT_NOT_REGISTERED,
        NO_OPEN_WORKSTREAM
    }

    /** How a project was matched. */
    public enum MatchedVia implements Labelled {
        NAME,
        ALIAS,
        TASK,
        WORKSPACE
    }

    /**
     * A project that matched. {@code focusState} is "focused" if a workspace is focused on one of the listed tasks, and
     * "none" otherwise.
     */
    public record ProjectCandidate(
            String project, String space, MatchedVia matchedVia, String focusState, List<TaskSummary> workstreams) {}

    public record FindReply(
            FindCode code,
            List<ProjectCandidate> candidates,
            @Nullable TaskDetail checkpoint) {}

    private record Matches(MatchedVia clue, List<Project> projects, List<Task> tasks) {}

    public FindReply find(Caller caller, Visibility visibility, TaskRequests.FindTask request) {
        String query = queries.query(request.query());
        int limit = Objects.requireNonNullElse(request.limit(), DEFAULT_LIMIT);
        Matches matches = match(visibility, query, parser.optionalWorkspace(request));
        List<Task> shown = matches.tasks().stream().limit(limit).toList();
        List<ProjectCandidate> candidates = matches.projects().stream()
                .map(project -> candidate(caller, project, matchedVia(matches.clue(), project, query), shown))
                .toList();
        return switch (matches.tasks().size()) {
            case 0 ->
                new FindReply(
                        candidates.isEmpty() ? FindCode.PROJECT_NOT_REGISTERED : FindCode.NO_OPEN_WORKSTREAM,
                        candidates,
                        null);
            case 1 -> new FindReply(FindCode.OK, candidates, TaskDetail.of(caller, shown.get(0), zones.of(caller)));
            default -> new FindReply(FindCode.AMBIGUOUS, candidates, null);
        };
    }

    private Matches match(Visibility visibility, String query, Optional<WorkspaceRef> workspace) {
        List<Project> active = projects.all(visibility).stream()
                .filter(project -> !project.archived())
                .toList();
        List<Scope> scopes = names.namedIn(visibility, query);
        List<Project> named = active.stream()
                .filter(project -> scopes.contains(project.scope()))
                .toList();
        if (!named.isEmpty()) {
            List<Task> open = tasks.unfinished(visibility, named);
            List<Task> closest = closest(open, query);
            return new Matches(MatchedVia.NAME, named, closest.isEmpty() ? open : closest);
        }
        List<Task> closest = closest(tasks.unfinished(visibility, active), query);
        if (!closest.isEmpty()) {
            return new Matches(
                    MatchedVia.TASK,
                    closest.stream().map(Task::project).distinct().toList(),
                    closest);
        }
        List<Project> here = workspace.stream()
                .flatMap(where -> projectResolver.activeMatches(visibility, where, null).stream())
                .map(ProjectMatch::project)
                .toList();
        return new Matches(MatchedVia.WORKSPACE, here, tasks.unfinished(visibility, here));
    }

    /** Returns the tasks whose id is in the query, or else those whose objective shares the most words with it. */
    private static List<Task> closest(List<Task> open, String query) {
        List<Task> byId =
                open.stream().filter(task -> query.contains(task.id())).toList();
        if (!byId.isEmpty()) {
            return byId;
        }
        Set<String> wanted = TopicTerms.of(query).all();
        long most =
                open.stream().mapToLong(task -> sharedWords(task, wanted)).max().orElse(0);
        return open.stream()
                .filter(task -> most > 0 && sharedWords(task, wanted) == most)
                .toList();
    }

    /**
     * Counts the query's words that are in the task's objective. Words of the project's name are not counted, since
     * they would match all of its tasks alike.
     */
    private static long sharedWords(Task task, Set<String> wanted) {
        Set<String> ownName = TopicTerms.of(task.project().name()).all();
        return TopicTerms.of(task.progress().objective()).all().stream()
                .filter(term -> wanted.contains(term) && !ownName.contains(term))
                .count();
    }

    private static MatchedVia matchedVia(MatchedVia clue, Project project, String query) {
        return clue == MatchedVia.NAME && !ProjectNameResolver.isSpelledOut(project.scope(), query)
                ? MatchedVia.ALIAS
                : clue;
    }

    private ProjectCandidate candidate(Caller caller, Project project, MatchedVia clue, List<Task> shown) {
        List<Task> own =
                shown.stream().filter(task -> task.project().equals(project)).toList();
        boolean focused = workspaces.of(project).stream()
                .anyMatch(binding -> own.stream().anyMatch(task -> task.id().equals(binding.focus())));
        return new ProjectCandidate(
                project.name(),
                TaskRef.spaceName(caller, project),
                clue,
                focused ? "focused" : "none",
                TaskSummary.of(caller, own));
    }

    /** Lists tasks, newest first. */
    public Page<Task> list(
            Visibility visibility, @Nullable String project, @Nullable TaskStatus status, PageRequest page) {
        return tasks.list(
                visibility, FieldChecks.isGiven(project) ? names.scopeOf(visibility, project) : null, status, page);
    }

    public Task withId(Visibility visibility, String id) {
        return tasks.find(visibility, id).orElseThrow(WorkspaceProjectResolver::taskNotFound);
    }

    /** Lists the task's state at each of its checkpoints, oldest first. */
    public Page<Task> history(Visibility visibility, String id, PageRequest page) {
        return tasks.history(visibility, withId(visibility, id).id(), page);
    }
}
