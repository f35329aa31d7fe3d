package dev.cairn.gateway.api.tasks;

import dev.cairn.core.archive.Session;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.tasks.AttributionRepository;
import dev.cairn.domain.tasks.AttributionRepository.Attribution;
import dev.cairn.domain.tasks.AttributionService;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.jobs.Job;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/attributions")
public class AttributionResource {

    private final RestCall call;
    private final AttributionService attributionService;
    private final AttributionRepository attributions;
    private final SessionRepository sessions;

    AttributionResource(
            RestCall call,
            AttributionService attributionService,
            AttributionRepository attributions,
            SessionRepository sessions) {
        this.call = call;
        this.attributionService = attributionService;
        this.attributions = attributions;
        this.sessions = sessions;
    }

    /** {@code named} are the projects that its user turns name: none, or several. */
    public record WaitingSession(
            long archiveId,
            String sessionId,
            String source,
            String space,
            Instant occurredAt,
            int turns,
            List<Scope> named) {}

    public record Assignment(@NotBlank String project) {}

    @GET
    @Operation(summary = "The conversations that wait for a person to say their project")
    public Page<WaitingSession> waiting() {
        return attributions.waiting(call.visibility(), call.page()).map(this::views);
    }

    @POST
    @Path("/{archiveId}/assignment")
    @Operation(summary = "Move a conversation that was sent with the scope auto to a project, or to global (job)")
    @RolesAllowed(Roles.PERSON)
    @Idempotent
    public Job assign(String archiveId, @NotNull @Valid Assignment body) {

        return attributionService.assign(call.caller(), Fields.id("session", archiveId), body.project());
    }

    private List<WaitingSession> views(List<Attribution> page) {
        Map<Long, Session> byId = sessions.find(
                call.visibility(), page.stream().map(Attribution::sessionId).toList());
        List<WaitingSession> views = new ArrayList<>();
        for (Attribution attribution : page) {
            Session session = byId.get(attribution.sessionId());
            if (session != null) {
                views.add(new WaitingSession(
                        session.id(),
                        session.externalId(),
                        session.source(),
                        call.visibility().space(session.scopeRef().spaceId()).name(),
                        session.occurredAt(),
                        session.turnCount(),
                        attribution.named()));
            }
        }
        return views;
    }
}
