package dev.cairn.service;

import io.quarkus.arc.DefaultBean;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;

/** Admits only requests whose bearer token is the service secret. Every service except the gateway uses this guard. */
@Singleton
@DefaultBean
class ServiceSecretGuard implements PortGuard {
    private final ServiceSecret secret;

    ServiceSecretGuard(ServiceSecret secret) {
        this.secret = secret;
    }

    @Override
    public void check(RoutingContext context) {
        if (secret.matches(PortGuard.bearer(context))) {
            context.next();
        } else {
            Problem.of(
                            401,
                            "service_secret_required",
                            "This port is internal; it takes CAIRN_SERVICE_SECRET as its token.")
                    .send(context);
        }
    }
}
