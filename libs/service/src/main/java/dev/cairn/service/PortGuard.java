package dev.cairn.service;

import io.vertx.ext.web.RoutingContext;

/** Decides whether a request may use a service's port. It either calls {@code next()} or sends an error response. */
public interface PortGuard {
    void check(RoutingContext context);

    /** The request's bearer token, or an empty string. */
    static String bearer(RoutingContext context) {
        String header = context.request().getHeader("Authorization");
        String scheme = "Bearer ";
        return header != null && header.regionMatches(true, 0, scheme, 0, scheme.length())
                ? header.substring(scheme.length()).strip()
                : "";
    }
}
