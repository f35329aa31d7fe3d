package dev.cairn.gateway.http;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.transfer.ImportBodyLimit;
import dev.cairn.service.Limits;
import dev.cairn.service.Problems;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Reads a body that declares no length ahead of its route. Past the limit, Quarkus would answer with a bare 413. */
@Singleton
class UndeclaredLength {
    private static final int AHEAD_OF_ROUTES = -1;

    void install(@Observes Router router, Limits limits) {
        BodyHandler body = BodyHandler.create(false).setBodyLimit(limits.bodyBytes());
        router.route("/api/v1/*")
                .order(AHEAD_OF_ROUTES)
                .handler(context -> {
                    if (applies(context)) {
                        body.handle(context);
                    } else {
                        context.next();
                    }
                })
                .failureHandler(context -> {
                    if (context.statusCode() == CairnException.Kind.TOO_LARGE.status()) {
                        Problems.http(context.statusCode()).send(context);
                    } else {
                        context.next();
                    }
                });
    }

    private static boolean applies(RoutingContext context) {
        HttpServerRequest request = context.request();
        return !context.normalizedPath().equals(ImportBodyLimit.PATH)
                && !HttpMethod.GET.equals(request.method())
                && request.getHeader("Content-Length") == null
                && (request.getHeader("Transfer-Encoding") != null || request.version() == HttpVersion.HTTP_2);
    }
}
