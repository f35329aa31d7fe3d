package dev.cairn.gateway.api.distillation;

import dev.cairn.domain.distillation.DistillationInputService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/sessions/{archiveId}")
public class DistillationInputResource {
    private final ApiRequest call;
    private final DistillationInputService distillationInputService;

    DistillationInputResource(ApiRequest call, DistillationInputService distillationInputService) {
        this.call = call;
        this.distillationInputService = distillationInputService;
    }

    public record CorrectingNote(@Nullable String content) {}

    @PUT
    @Path("/exclusions/{line}")
    @Operation(summary = "Keep a turn from the LLM that distils")
    public void excludeTurn(String archiveId, String line) {
        distillationInputService.setExcluded(call.caller(), FieldChecks.id("session", archiveId), line(line), true);
    }

    @DELETE
    @Path("/exclusions/{line}")
    @Operation(summary = "Let an excluded turn be distilled")
    public void includeTurn(String archiveId, String line) {
        distillationInputService.setExcluded(call.caller(), FieldChecks.id("session", archiveId), line(line), false);
    }

    @POST
    @Path("/notes")
    @Operation(summary = "Add a correcting note to a conversation (job)")
    @Idempotent
    public Job addNote(String archiveId, @NotNull @Valid CorrectingNote body) {
        return distillationInputService.addNote(call.caller(), FieldChecks.id("session", archiveId), body.content());
    }

    @POST
    @Path("/distillation")
    @Operation(summary = "Have a whole conversation distilled again")
    public void distilAgain(String archiveId) {
        distillationInputService.distilAgain(call.caller(), FieldChecks.id("session", archiveId));
    }

    private static int line(String text) {
        return (int) Math.min(FieldChecks.id("turn", text), Integer.MAX_VALUE);
    }
}
