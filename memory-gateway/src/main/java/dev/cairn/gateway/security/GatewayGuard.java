package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Times;
import dev.cairn.domain.identity.CallerRepository;
import dev.cairn.domain.identity.InvitationService;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.gateway.api.transfer.ImportBodyLimit;
import dev.cairn.gateway.console.frame.Console;
import dev.cairn.gateway.http.LargeBodies;
import dev.cairn.service.PortGuard;
import dev.cairn.service.Problems;
import dev.cairn.store.Limits;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Lets a request reach its route only with an allowed Host and Origin, a valid token, and within the limits. */
@Singleton
public class GatewayGuard implements PortGuard {
    private static final String CALLER = "cairn.caller";
    private static final String LOGIN = "/api/v1/login";
    /** Listed, not excluded: in one JVM the other services' internal routes are on this port too. */
    private static final Pattern PUBLIC_ROUTES = Pattern.compile("/api/v1/.*|/mcp(/.*)?|/q/(openapi|metrics).*");

    private static final Pattern BAD_ESCAPE = Pattern.compile("%(00|(?!\\p{XDigit}{2}))");

    private final AllowedHosts hosts;
    private final CallerRepository callers;
    private final InvitationService invitationService;
    private final OidcSignIn oidc;
    private final RateLimiter rate;
    private final LargeBodies bodies;
    private final Limits limits;
    private final Console console;
    private final TimeZoneService zones;

    GatewayGuard(
            AllowedHosts hosts,
            CallerRepository callers,
            InvitationService invitationService,
            OidcSignIn oidc,
            RateLimiter rate,
            LargeBodies bodies,
            Limits limits,
            Console console,
            TimeZoneService zones) {
        this.console = console;
        this.invitationService = invitationService;
        this.oidc = oidc;
        this.hosts = hosts;
        this.callers = callers;
        this.rate = rate;
        this.bodies = bodies;
        this.limits = limits;
        this.zones = zones;
    }

    public static Caller caller(RoutingContext context) {
        return Objects.requireNonNull(context.get(CALLER), "The guard sets the caller before any route runs");
    }

    @Override
    public void check(RoutingContext context) {
        if (console.takes(context.request())) {
            console.serve(context);
            return;
        }
        var unused = context.vertx()
                .executeBlocking(() -> admit(context), false)
                .andThen(admitted -> {
                    if (admitted.succeeded() && admitted.result().isPresent()) {
                        bodies.admit(context);
                    }
                })
                .onComplete(admitted -> {
                    if (admitted.succeeded()) {
                        admitted.result().ifPresent(caller -> context.put(CALLER, caller));
                        context.next();
                    } else {
                        Problems.from(admitted.cause()).send(context);
                    }
                });
    }

    /** Empty on the routes that someone signs in through. */
    private Optional<Caller> admit(RoutingContext context) {
        hosts.check(context.request());
        if (context.request().path().equals(LOGIN)) {
            invitationService.open(PortGuard.bearer(context));
            return Optional.empty();
        }
        if (oidc.takes(context.request())) {
            return Optional.empty();
        }
        String token = PortGuard.bearer(context);
        Caller caller = oidc.bearer(context, token).orElseGet(() -> authenticate(token));
        rate.count(caller.tokenId());
        if (BAD_ESCAPE.matcher(context.request().uri()).find()) {
            throw CairnException.invalid("invalid_url", "The URL holds a NUL or a broken percent escape.");
        }
        if (!PUBLIC_ROUTES.matcher(context.normalizedPath()).matches()) {
            throw Problems.http(404).toException();
        }
        if (context.normalizedPath().startsWith("/q/metrics")) {
            caller.requireAdmin("read the metrics");
        }
        String length = context.request().getHeader("Content-Length");
        if (length != null
                && !context.normalizedPath().equals(ImportBodyLimit.PATH)
                && Long.parseLong(length) > limits.bodyBytes()) {
            throw CairnException.tooLarge(
                    "body_too_large",
                    "A request body may have at most " + limits.bodyBytes()
                            + " bytes (CAIRN_LIMITS_BODY_BYTES); send it in parts.");
        }
        zones.remember(caller, Times.ZONE_HEADER, context.request().getHeader(Times.ZONE_HEADER));
        return Optional.of(caller);
    }

    private Caller authenticate(String token) {
        if (token.isEmpty()) {
            throw CairnException.unauthenticated(
                    "token_required", "Send Authorization: Bearer <token>. `cairn token create NAME` makes one.");
        }
        return callers.holding(token)
                .orElseThrow(() -> CairnException.unauthenticated(
                        "invalid_token",
                        "This token is unknown, expired or revoked. `cairn token create NAME` makes a new one."));
    }
}
