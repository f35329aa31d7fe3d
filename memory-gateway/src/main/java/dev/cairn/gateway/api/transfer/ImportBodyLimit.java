package dev.cairn.gateway.api.transfer;

import dev.cairn.service.Problems;
import dev.cairn.store.RequestLimits;
import io.quarkus.vertx.http.runtime.RouteConstants;
import io.quarkus.vertx.http.runtime.VertxHttpRecorder;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Quarkus has one body limit for all routes. This gives the route that streams imports a limit of its own. */
@Singleton
public class ImportBodyLimit {
    public static final String PATH = "/api/v1/import";
    static final String SETTING = "CAIRN_LIMITS_IMPORT_BYTES";

    void install(@Observes Router router, RequestLimits limits) {
        router.post(PATH).order(RouteConstants.ROUTE_ORDER_UPLOAD_LIMIT - 1).handler(context -> {
            String length = context.request().getHeader("Content-Length");
            if (length != null && Long.parseLong(length) > limits.importBytes()) {
                Problems.from(ImportBody.tooLarge(limits.importBytes(), SETTING))
                        .send(context);
                return;
            }
            // Remove the length, so that Quarkus does not refuse the request by its own limit. It then only stores that
            // limit in the context, and the next handler below removes it.
            context.request().headers().remove("Content-Length");
            context.next();
        });
        router.post(PATH).order(RouteConstants.ROUTE_ORDER_UPLOAD_LIMIT + 1).handler(context -> {
            context.remove(VertxHttpRecorder.MAX_REQUEST_SIZE_KEY);
            context.next();
        });
    }
}
