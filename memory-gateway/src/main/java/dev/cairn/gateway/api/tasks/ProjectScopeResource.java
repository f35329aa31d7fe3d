package dev.cairn.gateway.api.tasks;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.ProjectScopeService;
import dev.cairn.domain.tasks.SessionProjectService;
import dev.cairn.domain.tasks.SessionProjectService.WaitingSession;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.Job;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class ProjectScopeResource {
    public record Assignment(@NotBlank String project) {}

    private final ApiRequest call;
    private final ProjectScopeService scopes;
    private final ProjectNameResolver names;
    private final SessionProjectService attributionService;

    ProjectScopeResource(
            ApiRequest call,
            ProjectScopeService scopes,
            ProjectNameResolver names,
            SessionProjectService attributionService) {
        this.call = call;
        this.scopes = scopes;
        this.names = names;
        this.attributionService = attributionService;
    }

    /**
     * Asks which scope a project should use. The client sends the {@code scope} that it would choose, and as
     * {@code origin} the project's git remote or else its folder, which tells apart projects with the same name.
     * Without an origin, the scope is returned unchanged.
     */
    public record ScopeRequest(
            @Nullable String scope,
            @Nullable String origin,
            @Nullable Boolean dryRun) {}

    /**
     * The scope to use. If it is an alias, {@code project} is the scope that it stands for; otherwise the two are
     * equal. {@code settled} is false if a dry run chose the scope and did not store the choice.
     */
    public record ResolvedScope(Scope scope, Scope project, boolean settled) {}

    @POST
    @Path("/scopes/resolve")
    @Operation(summary = "The scope of a project, which differs from that of any other of its name")
    public ResolvedScope resolveScope(@NotNull @Valid ScopeRequest request) {
        var choice = scopes.resolve(
                call.caller(), Scope.parse(request.scope()), request.origin(), Boolean.TRUE.equals(request.dryRun()));
        return new ResolvedScope(
                choice.scope(), names.resolveAlias(call.visibility(), choice.scope()), choice.settled());
    }

    @GET
    @Path("/attributions")
    @Operation(summary = "The conversations that wait for a person to say their project")
    public Page<WaitingSession> listUnassignedSessions() {
        return attributionService.waiting(call.visibility(), call.page());
    }

    @POST
    @Path("/attributions/{archiveId}/assignment")
    @Operation(summary = "Move a conversation that was sent with the scope auto to a project, or to global (job)")
    @RolesAllowed(Roles.PERSON)
    @Idempotent
    public Job assignSession(String archiveId, @NotNull @Valid Assignment body) {

        return attributionService.assign(call.caller(), FieldChecks.id("session", archiveId), body.project());
    }
}
