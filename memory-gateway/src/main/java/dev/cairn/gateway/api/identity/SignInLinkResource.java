package dev.cairn.gateway.api.identity;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cairn.domain.identity.SignInService;
import dev.cairn.gateway.console.Inputs;
import dev.cairn.gateway.console.SignInPage;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.http.ServerAddress;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1/sign-in-links")
public class SignInLinkResource {
    private final RestCall call;
    private final SignInService signIn;
    private final ServerAddress address;

    SignInLinkResource(RestCall call, SignInService signIn, ServerAddress address) {
        this.call = call;
        this.signIn = signIn;
        this.address = address;
    }

    public record SignInLink(String url, Instant expiresAt) {}

    /** It takes no idempotency key, since a stored reply would hold the secret. */
    @POST
    @ResponseStatus(201)
    @Produces(APPLICATION_JSON)
    @APIResponseSchema(value = SignInLink.class, responseCode = "201")
    @Operation(summary = "Make a link that signs a browser in to the console as this token, once")
    public SignInLink makeSignInLink(@Context RoutingContext context) {
        SignInService.Link link = signIn.makeLink(call.caller());
        String space = call.space(null);
        String next = space == null
                ? ""
                : "&next="
                        + Inputs.escape("/?space="
                                + Inputs.escape(call.caller().readable(space).name()));
        return new SignInLink(
                address.seenBy(context.request()) + SignInPage.PATH + "?code=" + link.code() + next, link.expiresAt());
    }
}
