package dev.cairn.gateway.api.context;

import dev.cairn.domain.context.BriefEditService;
import dev.cairn.domain.context.BriefEditService.StatementConfirmation;
import dev.cairn.domain.context.BriefService;
import dev.cairn.domain.context.TimelineService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class BriefResource {
    private final ApiRequest call;
    private final BriefService briefs;
    private final BriefEditService edits;
    private final TimelineService timelines;

    BriefResource(ApiRequest call, BriefService briefs, BriefEditService edits, TimelineService timelines) {
        this.call = call;
        this.briefs = briefs;
        this.edits = edits;
        this.timelines = timelines;
    }

    @GET
    @Path("/brief")
    @Operation(summary = "The opening that a new conversation in a scope would get, and the statements that it quotes")
    public BriefService.Brief readBrief(@RestQuery @Nullable String scope, @RestQuery @Nullable String timezone) {
        return briefs.read(call.caller(), call.space(null), scope, timezone);
    }

    @POST
    @Path("/statements/{id}/confirmation")
    @Operation(summary = "Make a memory of one of your quoted statements (job; a person's token)")
    @Idempotent
    public Job confirmStatement(String id, @Nullable StatementConfirmation body) {
        StatementConfirmation how = body == null ? new StatementConfirmation(null, null) : body;
        return edits.confirm(call.caller(), id, how);
    }

    @POST
    @Path("/statements/{id}/dismissal")
    @Operation(summary = "Keep one of your quoted statements out of openings (a person's token)")
    public void dismissStatement(String id) {
        edits.dismiss(call.caller(), id);
    }

    @GET
    @Path("/timeline")
    @Operation(summary = "Sessions in time order, with what each was about, decided and left open")
    public TimelineService.Timeline readTimeline(
            @RestQuery @Nullable String scope,
            @RestQuery @Nullable String since,
            @RestQuery @Nullable String until,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String timezone) {
        return timelines.read(
                call.caller(),
                call.space(null),
                new TimelineService.TimelineQuery(scope, since, until, limit, timezone));
    }
}
