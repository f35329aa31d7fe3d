package dev.cairn.gateway.api.conversations;

import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.gateway.http.RestCall;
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
    private final ConversationService conversationService;

    ConversationResource(RestCall call, ConversationService conversationService) {
        this.call = call;
        this.conversationService = conversationService;
    }

    @POST
    @Operation(summary = "Archive a conversation's new turns, index them and distil them (job)")
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> accept(@Nullable ConversationRequest body) {
        ConversationRequest request = RestCall.body(body);
        return call.job(
                request, () -> conversationService.accept(call.caller(), request.in(call.space(request.space()))));
    }
}
