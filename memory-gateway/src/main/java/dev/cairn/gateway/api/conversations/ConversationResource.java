package dev.cairn.gateway.api.conversations;

import dev.cairn.core.text.Page;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.conversations.WithheldPassageService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.Job;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1")
public class ConversationResource {
    private final ApiRequest call;
    private final ConversationService conversationService;
    private final WithheldPassageService withheld;

    ConversationResource(ApiRequest call, ConversationService conversationService, WithheldPassageService withheld) {
        this.call = call;
        this.conversationService = conversationService;
        this.withheld = withheld;
    }

    @POST
    @Path("/conversations")
    @Operation(summary = "Archive a conversation's new turns, index them and distil them (job)")
    @Idempotent
    public Job addConversation(@NotNull @Valid ConversationRequest request) {
        return conversationService.accept(call.caller(), request.in(call.space(request.space())));
    }

    @GET
    @Path("/withheld")
    @Operation(summary = "List the turns with a passage withheld as a planted instruction (a person's token)")
    @RolesAllowed(Roles.PERSON)
    public Page<WithheldPassageService.WithheldTurn> listWithheld() {
        return withheld.list(call.caller(), call.visibility(), call.page());
    }

    @POST
    @Path("/withheld/{archiveId}/{line}/release")
    @Operation(summary = "Let a turn's withheld passages be recalled (a person's token)")
    public void releaseTurn(String archiveId, String line) {
        withheld.release(call.caller(), FieldChecks.id("session", archiveId), (int)
                Math.min(FieldChecks.id("turn", line), Integer.MAX_VALUE));
    }
}
