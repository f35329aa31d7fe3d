package dev.cairn.gateway.console.projects;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.context.ProjectOverviewService;
import dev.cairn.domain.conversations.ConversationReader;
import dev.cairn.domain.experience.ExperienceService;
import dev.cairn.domain.experience.ExperienceView;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.domain.tasks.ProjectListService;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.WorkspaceBinding;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.archive.ListedSession;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Shows a space's projects, with their tasks, their experiences (recorded methods) and a map of their memories. */
@Path("/projects")
@RolesAllowed(Roles.PERSON)
public class ProjectsPage extends ConsolePage {
    private static final int MAPPED = 300;

    private final ProjectListService projects;
    private final ExperienceService experiences;
    private final MemoryListService memories;
    private final ConversationReader conversations;
    private final ProjectOverviewService views;

    ProjectsPage(
            ProjectListService projects,
            ExperienceService experiences,
            MemoryListService memories,
            ConversationReader conversations,
            ProjectOverviewService views) {
        this.projects = projects;
        this.experiences = experiences;
        this.memories = memories;
        this.conversations = conversations;
        this.views = views;
    }

    @CheckedTemplate(basePath = "projects")
    static class Templates {
        static native TemplateInstance list(List<Card> cards);

        static native TemplateInstance choose(String name, String path, List<Space> spaces);

        static native TemplateInstance home(
                ProjectListService.ProjectEntry project,
                ProjectOverviewService.ProjectOverview view,
                @Nullable Memory summary,
                Page<Task> page,
                List<WorkspaceBinding> workspaces);

        static native TemplateInstance experiences(ProjectListService.ProjectEntry project, Page<ExperienceView> page);

        static native TemplateInstance map(ProjectListService.ProjectEntry project, MemoryMap map);

        static native TemplateInstance task(ProjectListService.ProjectEntry project, Task task, Page<Task> page);
    }

    public record Card(
            ProjectListService.ProjectEntry project,
            List<Task> unfinished,
            @Nullable ListedSession lastSession) {}

    @GET
    public TemplateInstance list() {
        Map<Scope, List<Task>> unfinished = projects.unfinishedTasks(call.visibility());
        Map<Scope, ListedSession> latest = conversations.list(call.space(), null, PageRequest.FIRST).items().stream()
                .collect(
                        Collectors.toMap(row -> row.session().scopeRef().scope(), row -> row, (newer, older) -> newer));
        return Templates.list(projects.all(call.visibility()).stream()
                .sorted(Comparator.comparing(ProjectListService.ProjectEntry::archived))
                .map(project -> new Card(
                        project, unfinished.getOrDefault(project.scope(), List.of()), latest.get(project.scope())))
                .toList());
    }

    @GET
    @Path("{name}")
    public TemplateInstance home(@RestPath String name) {
        return show(
                name,
                project -> Templates.home(
                        project,
                        views.of(call.caller(), call.visibility(), project),
                        memories.latest(call.space(), project.scope(), Kind.SUMMARY, 1).stream()
                                .findFirst()
                                .orElse(null),
                        projects.tasks(call.visibility(), project, call.paging()),
                        projects.workspaces(project)));
    }

    @GET
    @Path("{name}/experiences")
    public TemplateInstance experiences(@RestPath String name) {
        return show(
                name,
                project -> Templates.experiences(
                        project, experiences.withReports(call.visibility(), project.scope(), call.paging())));
    }

    @GET
    @Path("{name}/map")
    public TemplateInstance map(@RestPath String name) {
        return show(
                name,
                project -> Templates.map(
                        project, MemoryMap.of(memories.latest(call.space(), project.scope(), null, MAPPED))));
    }

    /** Shows a task, and switches the page to the space that holds it. */
    @GET
    @Path("{name}/tasks/{id}")
    public TemplateInstance task(@RestPath String name, @RestPath String id) {
        Task task = projects.task(call.caller().visibility(), name, id);
        call.enter(task.project().spaceId());
        return Templates.task(
                projects.named(call.visibility(), name),
                task,
                projects.checkpoints(call.visibility(), task, call.paging()));
    }

    /**
     * Renders a page of the named project. If the URL names no space, it switches to the space that has the project. If
     * several spaces have a project of that name, it asks the user to choose.
     */
    private TemplateInstance show(String name, Function<ProjectListService.ProjectEntry, TemplateInstance> page) {
        if (call.value("space") == null) {
            List<Space> holders = call.caller().spaces().stream()
                    .filter(space -> memories.scopes(Visibility.of(space)).contains(Scope.ofProject(name)))
                    .toList();
            if (holders.size() > 1) {
                return Templates.choose(name, call.request().path(), holders);
            }
            holders.forEach(space -> call.enter(space.id()));
        }
        return page.apply(projects.named(call.visibility(), name));
    }
}
