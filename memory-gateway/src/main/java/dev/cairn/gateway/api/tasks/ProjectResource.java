package dev.cairn.gateway.api.tasks;

import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.Project;
import dev.cairn.domain.tasks.ProjectService;
import dev.cairn.domain.tasks.ProjectViewService;
import dev.cairn.domain.tasks.ProjectViewService.ProjectStatus;
import dev.cairn.domain.tasks.ProjectViewService.ProjectView;
import dev.cairn.domain.tasks.ProjectViewService.WorkspaceView;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/projects")
public class ProjectResource {

    private final ApiRequest call;
    private final ProjectService projectService;
    private final ProjectViewService views;

    ProjectResource(ApiRequest call, ProjectService projectService, ProjectViewService views) {
        this.views = views;
        this.call = call;
        this.projectService = projectService;
    }

    public record ProjectRequest(
            @Nullable String space,
            @Nullable String name,
            @Nullable List<@Nullable String> aliases) {}

    public record ProjectEdit(
            @Nullable String space, @NotNull ProjectStatus status) {}

    @GET
    @Operation(summary = "List the registered projects")
    public Page<ProjectView> listProjects() {
        return new Page<>(views.all(call.caller(), call.visibility()), null);
    }

    @POST
    @Operation(summary = "Register a project, or add aliases to a known one")
    @Idempotent
    public ProjectView registerProject(@NotNull @Valid ProjectRequest request) {
        Project project = projectService
                .register(call.caller(), call.caller().destination(call.space(request.space())), request.name())
                .project();
        for (String alias : Objects.requireNonNullElse(request.aliases(), List.<String>of())) {
            projectService.addAlias(call.caller(), project, alias);
        }
        return views.of(call.caller(), project);
    }

    @PATCH
    @Path("/{name}")
    @Operation(summary = "Archive a project, or make it active again")
    @Idempotent
    public ProjectView editProject(String name, @NotNull @Valid ProjectEdit edit) {

        return views.of(
                call.caller(),
                projectService.setArchived(
                        call.caller(), writable(edit.space(), name), edit.status() == ProjectStatus.ARCHIVED));
    }

    @PUT
    @Path("/{name}/aliases/{alias}")
    @Operation(summary = "Give a project another name")
    @Idempotent
    public ProjectView addProjectAlias(String name, String alias) {
        Project project = writable(null, name);
        projectService.addAlias(call.caller(), project, alias);
        return views.of(call.caller(), project);
    }

    @DELETE
    @Path("/{name}/aliases/{alias}")
    @Operation(summary = "Take an alias away")
    public void removeProjectAlias(String name, String alias) {
        if (!projectService.removeAlias(call.caller(), writable(null, name), alias)) {
            throw FieldChecks.notFound("alias");
        }
    }

    @GET
    @Path("/{name}/workspaces")
    @Operation(summary = "The workspaces that are bound to a project")
    public Page<WorkspaceView> listWorkspaces(String name) {
        return new Page<>(views.workspaces(call.visibility(), name), null);
    }

    @DELETE
    @Path("/{name}/workspaces/{id}")
    @Operation(summary = "Unbind a workspace; its tasks stay")
    public void unbindWorkspace(String name, String id) {
        if (!projectService.unbind(call.caller(), writable(null, name), FieldChecks.id("workspace", id))) {
            throw FieldChecks.notFound("workspace");
        }
    }

    private Project writable(@Nullable String space, String name) {
        return projectService.writable(call.caller(), call.space(space), name);
    }
}
