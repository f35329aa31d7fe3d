package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.identity.InvitationService;
import dev.cairn.gateway.api.transfer.ImportBodyLimit;
import dev.cairn.gateway.console.ConsoleGuard;
import dev.cairn.gateway.http.BodyMemoryLimiter;
import dev.cairn.service.PortGuard;
import dev.cairn.service.Problems;
import dev.cairn.store.RequestLimits;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** Checks a request before its route runs: Host, Origin, token, rate limit and body size. */
@Singleton
public class GatewayGuard implements PortGuard {
    /** Only these paths are served, because in standalone mode the other services' internal routes share this port. */
    private static final Pattern PUBLIC_ROUTES = Pattern.compile("/api/v1/.*|/mcp(/.*)?|/q/(openapi|metrics).*");

    private static final Pattern BAD_ESCAPE = Pattern.compile("%(00|(?!\\p{XDigit}{2}))");

    private final ServerAddress address;

    private final InvitationService invitationService;
    private final OidcSignIn oidc;
    private final RateLimiter rate;
    private final BodyMemoryLimiter bodies;
    private final RequestLimits limits;
    private final ConsoleGuard console;

    GatewayGuard(
            ServerAddress address,
            InvitationService invitationService,
            OidcSignIn oidc,
            RateLimiter rate,
            BodyMemoryLimiter bodies,
            RequestLimits limits,
            ConsoleGuard console) {
        this.console = console;
        this.invitationService = invitationService;
        this.oidc = oidc;
        this.address = address;

        this.rate = rate;
        this.bodies = bodies;
        this.limits = limits;
    }

    @Override
    public void check(RoutingContext context) {
        if (ConsoleGuard.handles(context.request())) {
            console.serve(context);
            return;
        }
        var unused = Future.succeededFuture(context)
                .compose(this::admit)
                .onComplete(
                        admitted -> context.next(),
                        refusal -> Problems.from(refusal).send(context));
    }

    private Future<?> admit(RoutingContext context) {
        address.check(context.request());
        if (BAD_ESCAPE.matcher(context.request().uri()).find()) {
            throw CairnException.invalid("invalid_url", "The URL holds a NUL or a broken percent escape.");
        }
        if (context.request().path().equals(CairnAuthentication.LOGIN)) {
            return context.vertx()
                    .executeBlocking(
                            Executors.callable(() -> invitationService.requireOpen(PortGuard.bearer(context))), false);
        }
        if (oidc.handles(context.request())) {
            return Future.succeededFuture();
        }
        return CurrentCaller.resolve(context)
                .map(caller -> limit(context, caller.orElseThrow()))
                .andThen(admitted -> {
                    if (admitted.succeeded()) {
                        bodies.admit(context);
                    }
                });
    }

    private Caller limit(RoutingContext context, Caller caller) {
        rate.count(caller.tokenId());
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
        return caller;
    }
}
