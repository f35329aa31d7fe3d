package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.identity.OidcAccountService;
import dev.cairn.domain.identity.OidcSettings;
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
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jboss.logging.Logger;
import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;

/** Signs in users of an OpenID provider, either by an access token or by the browser's authorization code flow. */
@Singleton
public class OidcSignIn {
    private static final Logger LOG = Logger.getLogger(OidcSignIn.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    /**
     * The claims in which providers name the client that a token was issued to: OpenID Connect, RFC 9068, Okta, Entra
     * ID.
     */
    private static final List<String> CLIENT_CLAIMS = List.of("azp", "client_id", "cid", "appid");

    private final OidcSettings settings;
    private final OAuthMetadata resource;
    private final OidcTenants tenants;
    private final IdentityProviderManager verifier;
    private final OidcAccountService accounts;

    OidcSignIn(
            OidcSettings settings,
            OAuthMetadata resource,
            OidcTenants tenants,
            IdentityProviderManager verifier,
            OidcAccountService accounts) {
        this.settings = settings;
        this.resource = resource;
        this.tenants = tenants;
        this.verifier = verifier;
        this.accounts = accounts;
    }

    /** Whether this is the page that quarkus-oidc guards, and that needs no bearer token. */
    public boolean handles(HttpServerRequest request) {
        return tenants.isOn()
                && request.path().equals(OidcTenants.LOGIN)
                && request.method().name().equals("GET")
                && request.getHeader("Authorization") == null;
    }

    /** Verifies an access token, blocking meanwhile. Returns empty if OIDC is off or the token is not a JWT. */
    public Optional<Caller> bearer(RoutingContext context, String token) {
        if (!tenants.isOn() || !OidcTenants.isJwt(token)) {
            return Optional.empty();
        }
        JsonWebToken verified = verify(context, token);
        Set<String> audiences = Objects.requireNonNullElse(verified.getAudience(), Set.of());
        boolean forMcp = audiences.stream().anyMatch(audience -> resource.isNamedBy(audience, context.request()));
        if (!forMcp && !audiences.contains(audience())) {
            throw missingAudience(context.request());
        }
        Optional<String> client = CLIENT_CLAIMS.stream()
                .flatMap(claim -> verified.claim(claim).stream())
                .map(Object::toString)
                .findFirst();
        // The token gets a person's rights only if it is used outside MCP, was issued for Cairn's API, and names no
        // client or one that is trusted to act as a person. A token issued for MCP stays an agent's over REST too, or
        // an agent could gain a person's rights there.
        boolean person = !OAuthMetadata.isMcp(context)
                && audiences.contains(audience())
                && client.map(this::actsAsPerson).orElse(true)
                && !audiences.contains(resource.mcpAddress(context.request()));
        return Optional.of(person ? accounts.person(verified) : accounts.agent(verified, client.orElse("")));
    }

    private String audience() {
        return settings.audience().orElseGet(tenants::clientId);
    }

    private boolean actsAsPerson(String client) {
        return client.equals(tenants.clientId())
                || settings.personClients().orElse(List.of()).contains(client);
    }

    /**
     * Builds the error for a token that was not issued for Cairn. It also logs the error, because hosted MCP clients do
     * not show it to their users.
     */
    private CairnException missingAudience(HttpServerRequest request) {
        String detail = "The OIDC token is genuine, but its audience (aud) holds neither " + audience() + " nor "
                + resource.mcpAddress(request)
                + ". Have the provider add one of them to its access tokens (in Keycloak, "
                + "with an audience mapper), or set CAIRN_OIDC_AUDIENCE.";
        LOG.warn(detail);
        return CairnException.unauthenticated("invalid_token", detail);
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
                    .atMost(TIMEOUT)
                    .getPrincipal();
        } catch (AuthenticationFailedException e) {
            throw CairnException.unauthenticated("invalid_token", whyRefused(e));
        } catch (RuntimeException e) {
            throw unreachable(e);
        }
    }

    /**
     * Explains to the caller why a token was refused. A forged token reveals nothing about the required JWT claims,
     * because they are checked only after the signature.
     */
    private static String whyRefused(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (!(cause instanceof InvalidJwtException invalid)) {
                continue;
            }
            if (invalid.hasErrorCode(ErrorCodes.ISSUER_INVALID)) {
                return "This OIDC token's issuer (iss) is not the provider at CAIRN_OIDC_ISSUER.";
            }
            if (invalid.hasExpired()) {
                return "This OIDC token has expired. Sign in again.";
            }
            // A missing required claim is recognised by the error's text, because quarkus-oidc gives it no error code.
            if (invalid.getErrorDetails().stream()
                    .anyMatch(error -> String.valueOf(error.getErrorMessage()).matches("(?s)(expected )?claim .*"))) {
                return "This OIDC token is genuine, but lacks the claim that CAIRN_OIDC_REQUIRED_CLAIM asks for."
                        + " Ask the provider's admin to give it to your account and put it in access tokens.";
            }
        }
        return "This OIDC token has the wrong signature or claims. Sign in again.";
    }

    private void finish(RoutingContext context, BrowserSessions sessions) {
        JsonWebToken verified = (JsonWebToken)
                ((QuarkusHttpUser) context.user()).getSecurityIdentity().getPrincipal();
        // Delete quarkus-oidc's cookies, which hold the provider's tokens. From here on the console's own session
        // cookie is used.
        context.request().cookies().stream()
                .filter(cookie -> cookie.getName().startsWith("q_session"))
                .forEach(cookie -> cookie.setValue("").setMaxAge(0));
        sessions.start(context, accounts.person(verified).tokenId());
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
            // Leave these to the next failure handler, because quarkus-oidc also signals its redirects as failures.
            context.next();
        } else {
            Problem.of(unreachable(failure)).send(context);
        }
    }

    private static CairnException unreachable(Throwable failure) {
        LOG.warn("The OIDC provider could not be used: " + ExceptionLogFormatter.trace(failure));
        return CairnException.unavailable(
                "oidc_unavailable",
                "The provider at CAIRN_OIDC_ISSUER did not answer as one. Cairn's own tokens still work.");
    }
}
