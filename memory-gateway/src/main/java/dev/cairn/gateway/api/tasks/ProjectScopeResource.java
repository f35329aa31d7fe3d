package dev.cairn.gateway.api.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.ProjectOrigin;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.tasks.AttributionService;
import dev.cairn.domain.tasks.AttributionService.WaitingSession;
import dev.cairn.domain.tasks.ProjectNames;
import dev.cairn.domain.tasks.ProjectScopeService;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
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
    /** The longest path that Linux allows. */
    private static final int MAX_ORIGIN_CHARS = 4096;

    public record Assignment(@NotBlank String project) {}

    private final RestCall call;
    private final ProjectScopeService scopes;
    private final ProjectNames names;
    private final AttributionService attributionService;

    ProjectScopeResource(
            RestCall call, ProjectScopeService scopes, ProjectNames names, AttributionService attributionService) {
        this.call = call;
        this.scopes = scopes;
        this.names = names;
        this.attributionService = attributionService;
    }

    /** {@code origin} is the project's git remote, or else its folder. Without it, the scope is returned unchanged. */
    public record ScopeRequest(
            @Nullable String scope,
            @Nullable String origin,
            @Nullable Boolean dryRun) {}

    /** {@code project} is the scope itself, or the one that it is an alias of. */
    public record ResolvedScope(Scope scope, Scope project, boolean settled) {}

    @POST
    @Path("/scopes/resolve")
    @Operation(summary = "The scope of a project, which differs from that of any other of its name")
    public ResolvedScope resolveScope(@NotNull @Valid ScopeRequest request) {
        Caller caller = call.caller();
        Scope name = Scope.parse(request.scope());
        String origin = request.origin();
        if (origin == null || origin.isBlank() || ProjectNames.nameOf(name).isEmpty()) {
            return reply(name, true);
        }
        if (origin.length() > MAX_ORIGIN_CHARS) {
            throw CairnException.invalid(
                    "invalid_origin", "origin may have at most " + MAX_ORIGIN_CHARS + " characters.");
        }
        if (Boolean.TRUE.equals(request.dryRun())) {
            ProjectScopeService.Choice choice = scopes.preview(caller, name, ProjectOrigin.parse(origin));
            return reply(choice.scope(), choice.settled());
        }
        return reply(scopes.assign(caller, name, ProjectOrigin.parse(origin)), true);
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

        return attributionService.assign(call.caller(), Fields.id("session", archiveId), body.project());
    }

    private ResolvedScope reply(Scope scope, boolean settled) {
        return new ResolvedScope(scope, names.resolveAlias(call.visibility(), scope), settled);
    }
}
