package dev.cairn.service;

import dev.cairn.store.jobs.TraceId;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.quarkus.vertx.http.runtime.security.SecurityHandlerPriorities;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;

/** Runs the service's {@link PortGuard} on every request except health checks, and gives the request a trace id. */
@Singleton
class PortGuardFilter {
    /** The guard runs just after authentication, and before any handler that reads a body or answers. */
    private static final int PRIORITY = SecurityHandlerPriorities.AUTHENTICATION - 1;

    private static final Set<String> OPEN =
            Set.of("/q/health", "/q/health/live", "/q/health/ready", "/q/health/started");

    void install(@Observes Filters filters, PortGuard guard) {
        filters.register(context -> route(context, guard), PRIORITY);
    }

    private static void route(RoutingContext context, PortGuard guard) {
        if (OPEN.contains(context.request().path())) {
            context.next();
        } else {
            TraceId trace = TraceId.continuing(context.request().getHeader(TraceId.HEADER));
            trace.enter();
            context.put(TraceId.HEADER, trace).response().putHeader("Trace-Id", trace.toString());
            guard.check(context);
        }
    }
}
