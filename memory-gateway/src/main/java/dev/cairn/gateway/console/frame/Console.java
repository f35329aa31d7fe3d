package dev.cairn.gateway.console.frame;

import dev.cairn.gateway.http.LargeBodies;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Pattern;

/** The console's door. A request that it takes never reaches another route, so a cookie opens no part of the API. */
@Singleton
public class Console {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final Pattern FOR_PROGRAMS = Pattern.compile("api|mcp|q|oidc|internal");

    private final PageDispatcher pageDispatcher;
    private final Responses responses;
    private final LargeBodies bodies;

    Console(PageDispatcher pageDispatcher, Responses responses, LargeBodies bodies) {
        this.bodies = bodies;
        this.pageDispatcher = pageDispatcher;
        this.responses = responses;
    }

    /** The console's own paths, and whatever else a person may have typed into a browser. */
    public boolean takes(HttpServerRequest request) {
        String first = Route.firstSegment(Objects.requireNonNullElse(request.path(), ""));
        boolean browsing = HttpMethod.GET.equals(request.method())
                && request.getHeader("Authorization") == null
                && Objects.toString(request.getHeader("Accept"), "").startsWith("text/html");
        return first.equals(Assets.FOLDER)
                || pageDispatcher.knows(first)
                || (browsing && !FOR_PROGRAMS.matcher(first).matches());
    }

    public void serve(RoutingContext context) {
        HttpServerRequest request = context.request();
        request.response()
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cross-Origin-Opener-Policy", "same-origin")
                .putHeader("Referrer-Policy", "same-origin");
        if (Assets.serve(request)) {
            return;
        }
        PageCall visit = new PageCall(request);
        // The body is read only once the visitor is known, so a stranger cannot make the server hold a large one.
        var unused = context.vertx()
                .executeBlocking(() -> pageDispatcher.admit(visit), false)
                .andThen(admitted -> {
                    if (admitted.succeeded() && visit.isPost()) {
                        bodies.admit(context);
                    }
                })
                .compose(route -> body(visit)
                        .compose(body ->
                                context.vertx().executeBlocking(() -> pageDispatcher.run(visit, route, body), false)))
                .compose(reply -> send(context, visit, reply))
                .recover(failure -> {
                    drain(request);
                    return blocking(context, () -> responses.failure(visit, failure));
                })
                .onFailure(context::fail);
    }

    private Future<Void> send(RoutingContext context, PageCall visit, PageReply reply) {
        if (reply instanceof PageReply.Later later) {
            return Future.fromCompletionStage(
                            later.reply().subscribeAsCompletionStage(),
                            context.vertx().getOrCreateContext())
                    .compose(next -> send(context, visit, next));
        }
        return blocking(context, () -> {
            if (reply instanceof PageReply.Screen screen) {
                responses.page(visit, screen);
            } else {
                responses.redirect(visit, (PageReply.Redirect) reply);
            }
        });
    }

    private static Future<String> body(PageCall visit) {
        if (!visit.isPost() || visit.request().isEnded()) {
            drain(visit.request());
            return Future.succeededFuture("");
        }
        Future<String> body = visit.request().body().map(bytes -> bytes.toString(StandardCharsets.UTF_8));
        visit.request().resume();
        return body;
    }

    /** A client that is still sending would miss the answer. */
    private static void drain(HttpServerRequest request) {
        if (!request.isEnded()) {
            request.handler(ignored -> {}).resume();
        }
    }

    private static Future<Void> blocking(RoutingContext context, Runnable work) {
        return context.vertx()
                .executeBlocking(
                        () -> {
                            work.run();
                            return true;
                        },
                        false)
                .mapEmpty();
    }
}
