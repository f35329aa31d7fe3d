package dev.cairn.gateway.api.conversations;

import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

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
    @Idempotent
    public Job addConversation(@NotNull @Valid ConversationRequest request) {
        return conversationService.accept(call.caller(), request.in(call.space(request.space())));
    }
}
