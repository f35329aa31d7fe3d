package dev.cairn.gateway.console.frame;

import dev.cairn.core.text.Times;
import dev.cairn.domain.identity.BrowserKeyRepository;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.http.ServerAddress;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1/sign-in-links")
public class SignInLinkResource {
    /** Long enough to find the browser, and short enough for a line in a terminal's history to be worthless. */
    private static final Duration LIFE = Duration.ofMinutes(15);

    private final RestCall call;
    private final BrowserKeyRepository keys;
    private final ServerAddress address;

    SignInLinkResource(RestCall call, BrowserKeyRepository keys, ServerAddress address) {
        this.call = call;
        this.keys = keys;
        this.address = address;
    }

    public record SignInLink(String url, Instant expiresAt) {}

    /** It takes no idempotency key, since a stored reply would hold the secret. */
    @POST
    @ResponseStatus(201)
    @Operation(summary = "Make a link that signs a browser in to the console as this token, once")
    public SignInLink make(RoutingContext context) {
        BrowserSessions.requireFit(call.caller());
        Instant expiry = Times.now().plus(LIFE);
        String space = call.space(null);
        String next = space == null
                ? ""
                : "&next="
                        + Form.escape("/?space="
                                + Form.escape(call.caller().readable(space).name()));
        String base = address.seenBy(context.request());
        return new SignInLink(
                base + SignIn.PATH + "?code=" + keys.addLink(call.caller().tokenId(), expiry) + next, expiry);
    }
}
