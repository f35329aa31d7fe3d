package dev.cairn.gateway.conversations;

import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.jobs.JobView;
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
    private final Curating curating;

    CurationResource(RestCall call, Curating curating) {
        this.call = call;
        this.curating = curating;
    }

    public record CorrectingNote(@Nullable String content) {}

    @PUT
    @Path("/exclusions/{line}")
    @Operation(summary = "Keep a turn from the LLM that distils")
    public void excludeTurn(String archiveId, String line) {
        curating.setExcluded(call.caller(), Fields.id("session", archiveId), line(line), true);
    }

    @DELETE
    @Path("/exclusions/{line}")
    @Operation(summary = "Let an excluded turn be distilled")
    public void includeTurn(String archiveId, String line) {
        curating.setExcluded(call.caller(), Fields.id("session", archiveId), line(line), false);
    }

    @POST
    @Path("/notes")
    @Operation(summary = "Add a correcting note to a conversation (job)")
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> addNote(String archiveId, @Nullable CorrectingNote body) {
        return call.job(
                body,
                () -> curating.addNote(
                        call.caller(),
                        Fields.id("session", archiveId),
                        RestCall.body(body).content()));
    }

    @POST
    @Path("/distillation")
    @Operation(summary = "Have a whole conversation distilled again")
    public void distilAgain(String archiveId) {
        curating.distilAgain(call.caller(), Fields.id("session", archiveId));
    }

    private static int line(String text) {
        return (int) Math.min(Fields.id("turn", text), Integer.MAX_VALUE);
    }
}
