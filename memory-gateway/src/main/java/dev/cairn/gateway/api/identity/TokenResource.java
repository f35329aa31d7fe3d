package dev.cairn.gateway.api.identity;

import dev.cairn.core.text.Page;
import dev.cairn.domain.identity.SignInService;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.identity.TokenService.TokenRequest;
import dev.cairn.domain.identity.TokenView;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.console.SignInPage;
import dev.cairn.gateway.console.UrlEncoding;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.security.Roles;
import dev.cairn.gateway.security.ServerAddress;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1")
public class TokenResource {
    public record SignInLink(String url, Instant expiresAt) {}

    private final ApiRequest call;
    private final TokenService tokenService;
    private final SignInService signIn;
    private final ServerAddress address;

    TokenResource(ApiRequest call, TokenService tokenService, SignInService signIn, ServerAddress address) {
        this.call = call;
        this.tokenService = tokenService;
        this.signIn = signIn;
        this.address = address;
    }

    @POST
    @Path("/tokens")
    @ResponseStatus(201)
    @Operation(summary = "Make yourself another token, a person's or an agent's")
    @RolesAllowed(Roles.PERSON)
    @Idempotent
    public TokenView addToken(@NotNull @Valid TokenRequest request) {
        return tokenService.add(call.caller(), request);
    }

    @GET
    @Path("/tokens")
    @Operation(summary = "List your tokens")
    public Page<TokenView> listTokens() {
        return new Page<>(tokenService.list(call.caller()), null);
    }

    @DELETE
    @Path("/tokens/{id}")
    @Operation(summary = "Revoke one of your tokens")
    public void revokeToken(String id) {
        tokenService.revoke(call.caller(), FieldChecks.id("token", id));
    }

    /**
     * Makes a one-time sign-in link. It is not marked {@link Idempotent}, because that would store the reply, which
     * contains the link's secret.
     */
    @POST
    @Path("/sign-in-links")
    @ResponseStatus(201)
    @Operation(summary = "Make a link that signs a browser in to the console as this token, once")
    public SignInLink makeSignInLink(@Context RoutingContext context) {
        SignInService.Link link = signIn.makeLink(call.caller());
        String space = call.space(null);
        String next = space == null
                ? ""
                : "&next="
                        + UrlEncoding.escape("/?space="
                                + UrlEncoding.escape(
                                        call.caller().readable(space).name()));
        return new SignInLink(
                address.forLinks(context.request()) + SignInPage.PATH + "?code=" + link.code() + next,
                link.expiresAt());
    }
}
