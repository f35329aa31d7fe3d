package dev.cairn.gateway.api.identity;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cairn.core.text.Page;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.identity.TokenService.TokenRequest;
import dev.cairn.domain.identity.TokenView;
import dev.cairn.domain.requests.Fields;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1/tokens")
public class TokenResource {
    private final RestCall call;
    private final TokenService tokenService;

    TokenResource(RestCall call, TokenService tokenService) {
        this.call = call;
        this.tokenService = tokenService;
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Make yourself another token, a person's or an agent's")
    @Produces(APPLICATION_JSON)
    @APIResponseSchema(value = TokenView.class, responseCode = "201")
    @RolesAllowed(Roles.PERSON)
    @Idempotent
    public TokenView addToken(@NotNull @Valid TokenRequest request) {
        return tokenService.add(call.caller(), request);
    }

    @GET
    @Operation(summary = "List your tokens")
    public Page<TokenView> listTokens() {
        return new Page<>(tokenService.list(call.caller()), null);
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Revoke one of your tokens")
    public void revokeToken(String id) {
        tokenService.revoke(call.caller(), Fields.id("token", id));
    }
}
