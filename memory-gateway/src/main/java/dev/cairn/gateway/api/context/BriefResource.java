package dev.cairn.gateway.api.context;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cairn.domain.context.BriefService;
import dev.cairn.domain.context.BriefService.StatementConfirmation;
import dev.cairn.domain.context.TimelineService;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.gateway.http.RestCall;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Blocking
public class BriefResource {
    private final RestCall call;
    private final BriefService briefs;
    private final TimelineService timelines;

    BriefResource(RestCall call, BriefService briefs, TimelineService timelines) {
        this.call = call;
        this.briefs = briefs;
        this.timelines = timelines;
    }

    @GET
    @Path("/brief")
    @Operation(summary = "The opening that a new conversation in a scope would get, and the statements that it quotes")
    public BriefService.Brief readBrief(
            @QueryParam("scope") @Nullable String scope, @QueryParam("timezone") @Nullable String timezone) {
        return briefs.read(call.caller(), call.space(null), scope, timezone);
    }

    @POST
    @Path("/statements/{id}/confirmation")
    @Operation(summary = "Make a memory of one of your quoted statements (job; a person's token)")
    @Produces(APPLICATION_JSON)
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> confirmStatement(String id, @Nullable StatementConfirmation body) {
        StatementConfirmation how = body == null ? new StatementConfirmation(null, null) : body;
        return call.job(List.of(id, how), () -> briefs.confirm(call.caller(), id, how));
    }

    @POST
    @Path("/statements/{id}/dismissal")
    @Operation(summary = "Keep one of your quoted statements out of openings (a person's token)")
    public void dismissStatement(String id) {
        briefs.dismiss(call.caller(), id);
    }

    @GET
    @Path("/timeline")
    @Operation(summary = "Sessions in time order, with what each was about, decided and left open")
    public TimelineService.Timeline readTimeline(
            @QueryParam("scope") @Nullable String scope,
            @QueryParam("since") @Nullable String since,
            @QueryParam("until") @Nullable String until,
            @QueryParam("limit") @Nullable String limit,
            @QueryParam("timezone") @Nullable String timezone) {
        return timelines.read(
                call.caller(),
                call.space(null),
                new TimelineService.TimelineQuery(scope, since, until, limit, timezone));
    }
}
