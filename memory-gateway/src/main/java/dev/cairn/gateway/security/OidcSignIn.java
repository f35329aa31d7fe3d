package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.Failures;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.identity.OidcAccountService;
import dev.cairn.gateway.console.BrowserSessions;
import dev.cairn.service.Problem;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.security.AuthenticationCompletionException;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.vertx.http.runtime.security.HttpSecurityUtils;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jboss.logging.Logger;

/** The two ways in for an account at the OpenID provider: its access token as a bearer, and the browser's code flow. */
@Singleton
public class OidcSignIn {
    private static final Logger LOG = Logger.getLogger(OidcSignIn.class);
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final OidcTenants tenants;
    private final IdentityProviderManager verifier;
    private final OidcAccountService accounts;

    OidcSignIn(OidcTenants tenants, IdentityProviderManager verifier, OidcAccountService accounts) {
        this.tenants = tenants;
        this.verifier = verifier;
        this.accounts = accounts;
    }

    /** Whether this is the page that quarkus-oidc guards, and that needs no bearer token. */
    public boolean takes(HttpServerRequest request) {
        return tenants.isOn()
                && request.path().equals(OidcTenants.LOGIN)
                && request.method().name().equals("GET")
                && request.getHeader("Authorization") == null;
    }

    /** Empty if the bearer is not the provider's kind of token at all. Blocks. */
    public Optional<Caller> bearer(RoutingContext context, String token) {
        if (!tenants.isOn() || !OidcTenants.isJwt(token)) {
            return Optional.empty();
        }
        return Optional.of(accounts.of(verify(context, token)));
    }

    void install(@Observes Router router, BrowserSessions sessions) {
        router.get(OidcTenants.LOGIN)
                .blockingHandler(context -> finish(context, sessions), false)
                .failureHandler(OidcSignIn::refuse);
    }

    private JsonWebToken verify(RoutingContext context, String token) {
        try {
            return (JsonWebToken) verifier.authenticate(HttpSecurityUtils.setRoutingContextAttribute(
                            new TokenAuthenticationRequest(new AccessTokenCredential(token)), context))
                    .await()
                    .atMost(PATIENCE)
                    .getPrincipal();
        } catch (AuthenticationFailedException e) {
            throw CairnException.unauthenticated(
                    "invalid_token",
                    "This OIDC token has expired, or has the wrong issuer, audience, signature or claims. Sign in again.");
        } catch (RuntimeException e) {
            throw unreachable(e);
        }
    }

    private void finish(RoutingContext context, BrowserSessions sessions) {
        JsonWebToken verified = (JsonWebToken)
                ((QuarkusHttpUser) context.user()).getSecurityIdentity().getPrincipal();
        // The console's session takes over, so the provider's tokens are not left in the browser.
        context.request().cookies().stream()
                .filter(cookie -> cookie.getName().startsWith("q_session"))
                .forEach(cookie -> cookie.setValue("").setMaxAge(0));
        sessions.start(context, accounts.of(verified).tokenId());
        var unused = context.redirect("/");
    }

    private static void refuse(RoutingContext context) {
        Throwable failure = context.failure();
        if (failure instanceof AuthenticationCompletionException) {
            Problem.of(
                            401,
                            "sign_in_refused",
                            "The provider did not confirm this sign-in, or the account lacks CAIRN_OIDC_REQUIRED_CLAIM.")
                    .send(context);
        } else if (failure instanceof SecurityException || failure instanceof CairnException || failure == null) {
            // quarkus-oidc's redirects travel as failures too.
            context.next();
        } else {
            Problem.of(unreachable(failure)).send(context);
        }
    }

    private static CairnException unreachable(Throwable failure) {
        LOG.warn("The OIDC provider could not be used: " + Failures.trace(failure));
        return CairnException.unavailable(
                "oidc_unavailable",
                "The provider at CAIRN_OIDC_ISSUER did not answer as one. Cairn's own tokens still work.");
    }
}
