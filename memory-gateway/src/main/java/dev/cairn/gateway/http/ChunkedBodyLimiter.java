package dev.cairn.gateway.http;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.api.transfer.ImportBodyLimit;
import dev.cairn.service.Problems;
import dev.cairn.store.RequestLimits;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.impl.RoutingContextInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Enforces the body limits on a request with no Content-Length, by reading its body before the route runs. */
@Singleton
class ChunkedBodyLimiter {
    private static final int AHEAD_OF_ROUTES = -3;

    private final BodyMemoryLimiter bodies;
    private final RequestLimits limits;

    ChunkedBodyLimiter(BodyMemoryLimiter bodies, RequestLimits limits) {
        this.bodies = bodies;
        this.limits = limits;
    }

    void install(@Observes Router router) {
        router.route().order(AHEAD_OF_ROUTES).handler(context -> {
            if (applies(context)) {
                read((RoutingContextInternal) context);
            } else {
                context.next();
            }
        });
    }

    private void read(RoutingContextInternal context) {
        HttpServerRequest request = context.request();
        if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            request.headers().remove("Expect");
            var unused = context.response().writeContinue();
        }
        Buffer body = Buffer.buffer();
        request.handler(chunk -> {
                    try {
                        makeRoom(context, (long) body.length() + chunk.length());
                        body.appendBuffer(chunk);
                    } catch (CairnException refusal) {
                        request.endHandler(null);
                        Problems.from(refusal).send(context);
                    }
                })
                .endHandler(end -> {
                    context.setBody(body);
                    context.visitHandler(RoutingContextInternal.BODY_HANDLER);
                    context.next();
                })
                .resume();
    }

    private void makeRoom(RoutingContext context, long bytes) {
        if (bytes > limits.bodyBytes()) {
            throw Problems.http(CairnException.Kind.TOO_LARGE.status()).toException();
        }
        bodies.grow(context, bytes);
    }

    private static boolean applies(RoutingContext context) {
        HttpServerRequest request = context.request();
        return !context.normalizedPath().equals(ImportBodyLimit.PATH)
                && !request.isEnded()
                && request.getHeader("Content-Length") == null
                && (request.getHeader("Transfer-Encoding") != null
                        || (request.version() == HttpVersion.HTTP_2 && !HttpMethod.GET.equals(request.method())));
    }
}
