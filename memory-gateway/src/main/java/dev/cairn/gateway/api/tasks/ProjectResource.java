package dev.cairn.gateway.api.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.tasks.Project;
import dev.cairn.domain.tasks.ProjectAlias;
import dev.cairn.domain.tasks.ProjectNames;
import dev.cairn.domain.tasks.ProjectService;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects")
public class ProjectResource {

    private final RestCall call;
    private final ProjectService registry;

    ProjectResource(RestCall call, ProjectService registry) {
        this.call = call;
        this.registry = registry;
    }

    /** An archived project keeps its tasks, and takes no changes to them. */
    public enum ProjectStatus implements Labelled {
        ACTIVE,
        ARCHIVED
    }

    public record ProjectRequest(
            @Nullable String space,
            @Nullable String name,
            @Nullable List<@Nullable String> aliases) {}

    public record ProjectEdit(
            @Nullable String space, @NotNull ProjectStatus status) {}

    public record ProjectView(String name, Scope scope, String space, ProjectStatus status, List<String> aliases) {}

    public record WorkspaceView(
            long id,
            @Nullable String remote,
            @Nullable String rootCommit,
            @Nullable String focusedWorkstreamId,
            int focusRevision,
            Instant usedAt) {}

    @GET
    @Operation(summary = "List the registered projects")
    public Page<ProjectView> listProjects() {
        List<ProjectAlias> aliases = registry.aliases(call.visibility());
        return new Page<>(
                registry.all(call.visibility()).stream()
                        .map(project -> view(project, aliases))
                        .toList(),
                null);
    }

    @POST
    @Operation(summary = "Register a project, or add aliases to a known one")
    @Idempotent
    public ProjectView registerProject(@NotNull @Valid ProjectRequest request) {
        Project project = registry.register(
                        call.caller(), call.caller().destination(call.space(request.space())), request.name())
                .project();
        for (String alias : Objects.requireNonNullElse(request.aliases(), List.<String>of())) {
            registry.addAlias(call.caller(), project, alias);
        }
        return view(project);
    }

    @PATCH
    @Path("/{name}")
    @Operation(summary = "Archive a project, or make it active again")
    @Idempotent
    public ProjectView editProject(String name, @NotNull @Valid ProjectEdit edit) {

        return view(registry.setArchived(writable(edit.space(), name), edit.status() == ProjectStatus.ARCHIVED));
    }

    @PUT
    @Path("/{name}/aliases/{alias}")
    @Operation(summary = "Give a project another name")
    @Idempotent
    public ProjectView addProjectAlias(String name, String alias) {
        Project project = writable(null, name);
        registry.addAlias(call.caller(), project, alias);
        return view(project);
    }

    @DELETE
    @Path("/{name}/aliases/{alias}")
    @Operation(summary = "Take an alias away")
    public void removeProjectAlias(String name, String alias) {
        if (!registry.removeAlias(writable(null, name), alias)) {
            throw Fields.notFound("alias");
        }
    }

    @GET
    @Path("/{name}/workspaces")
    @Operation(summary = "The workspaces that are bound to a project")
    public Page<WorkspaceView> listWorkspaces(String name) {
        List<Project> named = registry.named(call.visibility(), name);
        if (named.isEmpty()) {
            throw Fields.notFound("project");
        }
        return new Page<>(
                named.stream()
                        .flatMap(project -> registry.workspaces(project).stream())
                        .map(bound -> new WorkspaceView(
                                bound.id(),
                                bound.remote(),
                                bound.rootCommit(),
                                bound.focus(),
                                bound.focusRevision(),
                                bound.usedAt()))
                        .toList(),
                null);
    }

    @DELETE
    @Path("/{name}/workspaces/{id}")
    @Operation(summary = "Unbind a workspace; its tasks stay")
    public void unbindWorkspace(String name, String id) {
        if (!registry.unbind(writable(null, name), Fields.id("workspace", id))) {
            throw Fields.notFound("workspace");
        }
    }

    private Project writable(@Nullable String space, String name) {
        return registry.writable(call.caller(), call.space(space), name);
    }

    private ProjectView view(Project project) {
        return view(project, registry.aliases(Visibility.ofSpace(project.spaceId())));
    }

    private ProjectView view(Project project, List<ProjectAlias> aliases) {
        return new ProjectView(
                project.name(),
                project.scopeRef().scope(),
                call.caller().visibility().space(project.spaceId()).name(),
                project.archived() ? ProjectStatus.ARCHIVED : ProjectStatus.ACTIVE,
                aliases.stream()
                        .filter(alias -> alias.scopeRef().equals(project.scopeRef()))
                        .map(alias -> ProjectNames.nameOf(alias.alias()))
                        .toList());
    }
}
