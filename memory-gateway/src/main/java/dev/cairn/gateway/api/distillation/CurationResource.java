package dev.cairn.gateway.api.distillation;

import dev.cairn.domain.distillation.CurationService;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.domain.requests.Fields;
import dev.cairn.gateway.http.RestCall;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jspecify.annotations.Nullable;

@Blocking
@Path("/api/v1/sessions/{archiveId}")
public class CurationResource {
    private final RestCall call;
    private final CurationService curationService;

    CurationResource(RestCall call, CurationService curationService) {
        this.call = call;
        this.curationService = curationService;
    }

    public record CorrectingNote(@Nullable String content) {}

    @PUT
    @Path("/exclusions/{line}")
    @Operation(summary = "Keep a turn from the LLM that distils")
    public void excludeTurn(String archiveId, String line) {
        curationService.setExcluded(call.caller(), Fields.id("session", archiveId), line(line), true);
    }

    @DELETE
    @Path("/exclusions/{line}")
    @Operation(summary = "Let an excluded turn be distilled")
    public void includeTurn(String archiveId, String line) {
        curationService.setExcluded(call.caller(), Fields.id("session", archiveId), line(line), false);
    }

    @POST
    @Path("/notes")
    @Operation(summary = "Add a correcting note to a conversation (job)")
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> addNote(String archiveId, @Nullable CorrectingNote body) {
        return call.job(
                body,
                () -> curationService.addNote(
                        call.caller(),
                        Fields.id("session", archiveId),
                        RestCall.body(body).content()));
    }

    @POST
    @Path("/distillation")
    @Operation(summary = "Have a whole conversation distilled again")
    public void distilAgain(String archiveId) {
        curationService.distilAgain(call.caller(), Fields.id("session", archiveId));
    }

    private static int line(String text) {
        return (int) Math.min(Fields.id("turn", text), Integer.MAX_VALUE);
    }
}
