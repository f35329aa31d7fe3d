package dev.cairn.gateway.api.tasks;

import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.tasks.AttributionService;
import dev.cairn.domain.tasks.AttributionService.WaitingSession;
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

@Path("/api/v1/attributions")
public class AttributionResource {

    private final RestCall call;
    private final AttributionService attributionService;

    AttributionResource(RestCall call, AttributionService attributionService) {
        this.call = call;
        this.attributionService = attributionService;
    }

    public record Assignment(@NotBlank String project) {}

    @GET
    @Operation(summary = "The conversations that wait for a person to say their project")
    public Page<WaitingSession> listUnassignedSessions() {
        return attributionService.waiting(call.visibility(), call.page());
    }

    @POST
    @Path("/{archiveId}/assignment")
    @Operation(summary = "Move a conversation that was sent with the scope auto to a project, or to global (job)")
    @RolesAllowed(Roles.PERSON)
    @Idempotent
    public Job assignSession(String archiveId, @NotNull @Valid Assignment body) {

        return attributionService.assign(call.caller(), Fields.id("session", archiveId), body.project());
    }
}
