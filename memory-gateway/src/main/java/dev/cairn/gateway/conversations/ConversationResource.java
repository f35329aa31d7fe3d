package dev.cairn.gateway.conversations;

import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.jobs.JobView;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jspecify.annotations.Nullable;

@Blocking
@Path("/api/v1/conversations")
public class ConversationResource {
    private final RestCall call;
    private final Conversations conversations;

    ConversationResource(RestCall call, Conversations conversations) {
        this.call = call;
        this.conversations = conversations;
    }

    @POST
    @Operation(summary = "Archive a conversation's new turns, index them and distil them (job)")
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> accept(@Nullable ConversationRequest body) {
        ConversationRequest request = RestCall.body(body);
        return call.job(request, () -> conversations.accept(call.caller(), request.in(call.space(request.space()))));
    }
}
