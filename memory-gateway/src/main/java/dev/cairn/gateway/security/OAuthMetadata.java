package dev.cairn.gateway.security;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.identity.OidcSettings;
import dev.cairn.service.PortGuard;
import dev.cairn.service.Problem;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.quarkus.vertx.http.runtime.security.SecurityHandlerPriorities;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Tells an MCP client where its user signs in (RFC 9728). quarkus-oidc has such a route, but publishes it only after
 * it has contacted the provider, which Cairn puts off until the first sign-in.
 */
@Singleton
class OAuthMetadata {
    private static final String METADATA = "/.well-known/oauth-protected-resource";
    private static final String MCP = "/mcp";
    private static final String SSE = "/mcp/sse";

    /** The paths that a client may name as the resource: an MCP endpoint, or the whole server. */
    private static final List<String> PATHS = List.of(MCP, SSE, "");

    private final OidcSettings settings;
    private final ServerAddress address;

    OAuthMetadata(OidcSettings settings, ServerAddress address) {
        this.settings = settings;
        this.address = address;
    }

    static boolean isMcp(RoutingContext context) {
        return context.normalizedPath().equals(MCP) || context.normalizedPath().startsWith(MCP + "/");
    }

    String mcpAddress(HttpServerRequest request) {
        return address.origin(request) + MCP;
    }

    /** Whether a token's audience is one of the resources that are published here. */
    boolean isNamedBy(String audience, HttpServerRequest request) {
        return PATHS.stream().map(address.origin(request)::concat).anyMatch(audience.replaceFirst("/$", "")::equals);
    }

    /** Runs before authentication, because the metadata is for a client that has no token yet. */
    void install(@Observes Filters filters) {
        filters.register(this::route, SecurityHandlerPriorities.AUTHENTICATION + 1);
    }

    private void route(RoutingContext context) {
        String path = context.request().path();
        if (context.request().method().equals(HttpMethod.GET)
                && path.startsWith(METADATA)
                && PATHS.contains(path.substring(METADATA.length()))) {
            try {
                var unused = context.json(metadata(context.request(), path.substring(METADATA.length())));
            } catch (CairnException refusal) {
                Problem.of(refusal).send(context);
            }
            return;
        }
        if (settings.issuer().isPresent() && path.startsWith(MCP)) {
            context.addHeadersEndHandler(ignored -> {
                if (context.response().getStatusCode() == CairnException.Kind.UNAUTHENTICATED.status()) {
                    context.response().putHeader("WWW-Authenticate", challenge(context));
                }
            });
        }
        context.next();
    }

    private JsonObject metadata(HttpServerRequest request, String path) {
        address.check(request);
        String issuer = settings.issuer()
                .orElseThrow(
                        () -> CairnException.notFound(
                                "oidc_off",
                                "This server has no CAIRN_OIDC_ISSUER to sign in at. Send a token from `cairn token create NAME`."));
        JsonObject metadata = new JsonObject()
                .put("resource", address.origin(request) + path)
                .put("resource_name", "Cairn")
                .put("authorization_servers", List.of(issuer))
                .put("bearer_methods_supported", List.of("header"));
        settings.scopes().ifPresent(scopes -> metadata.put("scopes_supported", scopes));
        return metadata;
    }

    private String challenge(RoutingContext context) {
        String path = context.request().path().matches("/mcp/(sse|messages).*") ? SSE : MCP;
        return "Bearer resource_metadata=\"" + address.origin(context.request()) + METADATA + path + '"'
                + settings.scopes()
                        .map(scopes -> ", scope=\"" + String.join(" ", scopes) + '"')
                        .orElse("")
                + (PortGuard.bearer(context).isEmpty() ? "" : ", error=\"invalid_token\"");
    }
}
