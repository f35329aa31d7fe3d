package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Times;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.gateway.console.BrowserSessions;
import dev.cairn.gateway.console.ConsoleGuard;
import dev.cairn.service.PortGuard;
import dev.cairn.store.jobs.PostRestoreErasures;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds out who is calling. The console's paths take only the session cookie, and all others only a bearer token:
 * one of Cairn's, or an access token of the OIDC provider.
 */
@Singleton
class CairnAuthentication implements HttpAuthenticationMechanism {
    static final String LOGIN = "/api/v1/login";

    /**
     * The header that restricts one request to a scope, so that an application needs no separate token for each of its
     * users.
     */
    private static final String SCOPE_HEADER = "Cairn-Scope";

    /**
     * The requests that are allowed right after a backup is restored, because they return no stored text. Others are
     * refused until the erasures made since the backup have been repeated.
     */
    private static final Pattern WHILE_RESTORING = Pattern.compile("POST /api/v1/sign-in-links|GET /q/metrics");

    private static final Pattern DISMISSAL = Pattern.compile("DELETE /api/v1/jobs/[-0-9a-f]+");

    private final PostRestoreErasures restored;
    private final TokenService tokens;
    private final OidcSignIn oidc;
    private final BrowserSessions sessions;

    CairnAuthentication(TokenService tokens, OidcSignIn oidc, BrowserSessions sessions, PostRestoreErasures restored) {
        this.restored = restored;
        this.tokens = tokens;
        this.oidc = oidc;
        this.sessions = sessions;
    }

    /**
     * If this finds no identity, Quarkus tries quarkus-oidc's mechanism, which is configured only for the OIDC sign-in
     * page.
     */
    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext context, IdentityProviderManager providers) {
        return Uni.createFrom()
                .completionStage(() -> context.vertx()
                        .executeBlocking(
                                () -> caller(context)
                                        .map(caller -> admitted(context, caller))
                                        .map(CurrentCaller::identity)
                                        .orElse(null),
                                false)
                        .toCompletionStage());
    }

    /** Sends no challenge, because the guards answer with a problem document or the sign-in page. */
    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext context) {
        return Uni.createFrom().nullItem();
    }

    /** Runs before quarkus-oidc's mechanism. */
    @Override
    public int getPriority() {
        return 2 * DEFAULT_PRIORITY;
    }

    private Caller admitted(RoutingContext context, Caller caller) {
        String request = context.request().method().name() + " " + context.normalizedPath();
        if (!WHILE_RESTORING.matcher(request).matches()
                && !(caller.admin() && DISMISSAL.matcher(request).matches())) {
            restored.requireDone();
        }
        return caller;
    }

    private Optional<Caller> caller(RoutingContext context) {
        if (ConsoleGuard.handles(context.request())) {
            return sessions.caller(context.request());
        }
        if (oidc.handles(context.request()) || context.request().path().equals(LOGIN)) {
            return Optional.empty();
        }
        String token = PortGuard.bearer(context);
        if (token.isEmpty()) {
            throw CairnException.unauthenticated(
                    "token_required", "Send Authorization: Bearer <token>. `cairn token create NAME` makes one.");
        }
        Caller caller = oidc.bearer(context, token)
                .or(() -> tokens.findCaller(token))
                .orElseThrow(() -> CairnException.unauthenticated(
                        "invalid_token",
                        "This token is unknown, expired or revoked. `cairn token create NAME` makes a new one."));
        String zone = context.request().getHeader(Times.ZONE_HEADER);
        if (zone != null && !zone.isBlank()) {
            caller = caller.in(Times.zone(Times.ZONE_HEADER, zone));
        }
        String scope = context.request().getHeader(SCOPE_HEADER);
        return Optional.of(scope == null ? caller : caller.boundTo(Scope.parse(decoded(scope))));
    }

    private static String decoded(String scope) {
        try {
            return URLDecoder.decode(scope, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw CairnException.invalid("invalid_scope", SCOPE_HEADER + " must be a URL-encoded scope.");
        }
    }
}
