package dev.cairn.gateway.console.projects;

import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.Project;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.ProjectService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.UrlEncoding;
import dev.cairn.gateway.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.transaction.Transactional;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Registers a project, and changes its aliases, workspaces and status. */
@Path("/projects")
@RolesAllowed(Roles.PERSON)
@Transactional
public class ProjectForms extends ConsolePage {
    private final ProjectService projects;

    ProjectForms(ProjectService projects) {
        this.projects = projects;
    }

    @POST
    public Response add(@RestForm @Nullable String name) {
        return redirects.to("/projects/"
                + UrlEncoding.escape(
                        ProjectNameResolver.nameOf(register(name).scopeRef().scope())));
    }

    @POST
    @Path("{name}/aliases")
    public Response addAlias(@RestPath String name, @RestForm @NotBlank String alias) {
        projects.addAlias(call.caller(), register(name), alias);
        return redirects.back("projects_saved");
    }

    @POST
    @Path("{name}/aliases/removal")
    public Response removeAlias(@RestPath String name, @RestForm @NotBlank String alias) {
        projects.removeAlias(call.caller(), register(name), alias);
        return redirects.back("projects_saved");
    }

    @POST
    @Path("{name}/workspaces/{id}/removal")
    public Response unbind(@RestPath String name, @RestPath String id) {
        projects.unbind(call.caller(), register(name), FieldChecks.id("workspace", id));
        return redirects.back("projects_saved");
    }

    @POST
    @Path("{name}/status")
    public Response setStatus(@RestPath String name, @RestForm boolean archive) {
        projects.setArchived(call.caller(), register(name), archive);
        return redirects.back("projects_saved");
    }

    private Project register(@Nullable String name) {
        return projects.register(call.caller(), call.caller().writable(call.spaceName()), name)
                .project();
    }
}
