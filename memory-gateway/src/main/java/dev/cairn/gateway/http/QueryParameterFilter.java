package dev.cairn.gateway.http;

import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.status.ScopeService;
import dev.cairn.gateway.security.CurrentCaller;
import dev.cairn.service.UnknownFieldErrors;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Refuses unknown query parameters, and replaces {@code ?scope=} with the scope that it resolves to for this caller.
 */
class QueryParameterFilter {
    /** {@link ApiRequest} reads these for any route. */
    private static final List<String> SHARED = List.of("space", "wait", "cursor", "limit");

    private final CurrentCaller caller;
    private final ScopeService scopes;
    private final TimeZoneService zones;

    QueryParameterFilter(CurrentCaller caller, ScopeService scopes, TimeZoneService zones) {
        this.zones = zones;
        this.caller = caller;
        this.scopes = scopes;
    }

    @ServerRequestFilter
    void check(ResourceInfo route, RoutingContext context) {
        if (!context.normalizedPath().startsWith("/api/")) {
            return;
        }
        List<String> known = Stream.concat(
                        Stream.of(route.getResourceMethod().getParameters()).flatMap(QueryParameterFilter::name),
                        SHARED.stream())
                .toList();
        MultiMap sent = context.queryParams();
        for (String name : sent.names()) {
            if (!known.contains(name)) {
                throw UnknownFieldErrors.of("query parameter", "", name, known);
            }
        }
        if (known.contains("scope")) {
            caller.find()
                    .map(who -> scopes.resolveScope(who, sent.get("scope"), false))
                    .ifPresent(meant -> sent.set("scope", meant));
        }
        // Save the request's time zone as the user's, but only for a route with no JSON body. Saving depends on the
        // scope, which may be in the body, so RequestScopeResolver does it for the other routes.
        if (Stream.of(route.getResourceMethod().getParameterTypes()).noneMatch(Class::isRecord)) {
            caller.find().ifPresent(who -> zones.rememberUnlessEndUser(who, sent.get("scope"), sent.get("timezone")));
        }
    }

    private static Stream<String> name(Parameter parameter) {
        return Stream.ofNullable(parameter.getAnnotation(RestQuery.class))
                .map(query -> query.value().isEmpty() ? parameter.getName() : query.value());
    }
}
