package dev.cairn.gateway.api.identity;

import dev.cairn.core.text.Page;
import dev.cairn.domain.identity.InvitationService;
import dev.cairn.domain.identity.InvitationService.InvitationRequest;
import dev.cairn.domain.identity.UserService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.security.ServerAddress;
import dev.cairn.service.PortGuard;
import io.vertx.ext.web.RoutingContext;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1")
public class InvitationResource {
    private final ApiRequest call;
    private final InvitationService invitationService;
    private final ServerAddress address;

    InvitationResource(ApiRequest call, InvitationService invitationService, ServerAddress address) {
        this.call = call;
        this.invitationService = invitationService;
        this.address = address;
    }

    @POST
    @Path("/invitations")
    @ResponseStatus(201)
    @Operation(summary = "Invite a new user, with a one-time code (admin)")
    @Idempotent
    public InvitationService.IssuedInvitation invite(
            @NotNull @Valid InvitationRequest request, @Context RoutingContext context) {
        String url = address.forLinks(context.request());
        return invitationService.invite(call.caller(), request, url);
    }

    @GET
    @Path("/invitations")
    @Operation(summary = "List the invitations that are still open (admin)")
    public Page<InvitationService.Invitation> listInvitations() {
        return new Page<>(invitationService.list(call.caller()), null);
    }

    @DELETE
    @Path("/invitations/{name}")
    @Operation(summary = "Withdraw an invitation (admin)")
    public void withdrawInvitation(String name) {
        invitationService.withdraw(call.caller(), name);
    }

    @POST
    @Path("/login")
    @ResponseStatus(201)
    @Operation(summary = "Trade an invitation's code, sent as the bearer token, for an account and its token")
    public UserService.NewUser login(@Context RoutingContext context) {
        return invitationService.accept(PortGuard.bearer(context));
    }
}
