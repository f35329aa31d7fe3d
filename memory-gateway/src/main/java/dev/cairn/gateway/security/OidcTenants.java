package dev.cairn.gateway.security;

import dev.cairn.core.net.HttpProxy;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.domain.identity.OidcSettings;
import dev.cairn.service.PortGuard;
import dev.cairn.service.ServiceSecret;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;

/**
 * Builds quarkus-oidc's configuration from Cairn's settings. The configuration is supplied for each request and not at
 * start-up, so the provider is first contacted when somebody signs in. The server therefore starts, and accepts Cairn's
 * own tokens, while the provider is down.
 */
@Startup
@Singleton
class OidcTenants implements TenantConfigResolver {
    static final String LOGIN = "/oidc/login";

    private record Tenants(OidcTenantConfig browser, OidcTenantConfig api) {}

    private final OidcSettings settings;
    private final Optional<Tenants> tenants;

    OidcTenants(OidcSettings settings, ServiceSecret secret, ServerAddress address) {
        this.settings = settings;
        tenants = settings.issuer()
                .map(issuer -> new Tenants(
                        browser(issuer, secret, address.httpsHost().isPresent()),
                        // Accept any audience here. OidcSignIn checks it, so that the error can name the missing
                        // audience.
                        tenant("api", issuer, "any")
                                .applicationType(ApplicationType.SERVICE)
                                .build()));
    }

    boolean isOn() {
        return tenants.isPresent();
    }

    /**
     * Chooses an OIDC configuration only for the sign-in page and for JWTs, so Cairn's own tokens never reach the
     * provider.
     */
    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext context, OidcRequestContext<OidcTenantConfig> blocking) {
        if (context.normalizedPath().equals(LOGIN)) {
            return Uni.createFrom().optional(tenants.map(Tenants::browser));
        }
        return Uni.createFrom()
                .optional(
                        tenants.filter(any -> isJwt(PortGuard.bearer(context))).map(Tenants::api));
    }

    static boolean isJwt(String bearer) {
        return bearer.matches("eyJ[\\w-]*+\\.[\\w-]++\\.[\\w-]*+");
    }

    private OidcTenantConfig browser(String issuer, ServiceSecret secret, boolean https) {
        var flow = tenant("browser", issuer, clientId())
                .applicationType(ApplicationType.WEB_APP)
                .authentication()
                .scopes("profile", "email")
                .pkceRequired()
                .nonceRequired()
                .removeRedirectParameters(false)
                .forceRedirectHttpsScheme(https)
                .cookieForceSecure(https)
                .cookiePath(LOGIN);
        if (!secret.value().isEmpty()) {
            // All replicas derive the same secret, so that one can finish a sign-in that another began.
            flow.stateSecret(HexFormat.of()
                    .formatHex(new KeyedHash(secret.value().getBytes(StandardCharsets.UTF_8)).of("oidc state")));
        }
        return flow.end().build();
    }

    private OidcTenantConfigBuilder tenant(String id, String issuer, String audience) {
        if (!issuer.matches("https://[^/\\s]+\\S*|http://(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?(/\\S*)?")) {
            throw new IllegalArgumentException("CAIRN_OIDC_ISSUER must be an https URL, or an http one on loopback");
        }
        OidcTenantConfigBuilder tenant =
                OidcTenantConfig.authServerUrl(issuer).tenantId(id).clientId(clientId());
        settings.clientSecret().ifPresent(tenant::credentials);
        proxy(issuer)
                .ifPresent(proxy -> tenant.proxy(
                        proxy.address().getHostString(),
                        proxy.address().getPort(),
                        proxy.user().orElse(null),
                        proxy.user().isEmpty() ? null : proxy.password()));
        var token = tenant.token()
                .audience(audience)
                .subjectRequired()
                .allowJwtIntrospection(false)
                .allowOpaqueTokenIntrospection(false);
        settings.requiredClaim().ifPresent(claim -> {
            int equals = claim.indexOf('=');
            if (equals < 1 || equals == claim.length() - 1) {
                throw new IllegalArgumentException(
                        "CAIRN_OIDC_REQUIRED_CLAIM must be name=value, such as groups=cairn");
            }
            token.requiredClaims(claim.substring(0, equals), claim.substring(equals + 1));
        });
        return token.end();
    }

    private static Optional<HttpProxy> proxy(String issuer) {
        try {
            return HttpProxy.of(URI.create(issuer), System.getenv());
        } catch (IOException badSetting) {
            throw new IllegalArgumentException(badSetting.getMessage(), badSetting);
        }
    }

    String clientId() {
        return settings.clientId()
                .orElseThrow(() -> new IllegalArgumentException("CAIRN_OIDC_ISSUER needs CAIRN_OIDC_CLIENT_ID too"));
    }
}
