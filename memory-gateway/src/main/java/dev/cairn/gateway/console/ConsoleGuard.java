package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.gateway.http.BodyMemoryLimiter;
import dev.cairn.gateway.security.CurrentCaller;
import dev.cairn.gateway.security.RateLimiter;
import dev.cairn.gateway.security.ServerAddress;
import dev.cairn.store.RequestLimits;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a console request before its page runs: Host, Origin, session, CSRF token, rate limit and body size. */
@Singleton
public class ConsoleGuard {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final Pattern FOR_PROGRAMS = Pattern.compile("/(api|mcp|q|oidc|internal)(/.*)?");
    private static final Pattern OUTSIDE_SECTIONS = Pattern.compile("/(assets|webjars|sign-in|sign-out)(/.*)?");
    private static final Pattern STATIC_FILE =
            Pattern.compile("/assets/\\w+\\.\\w+|/webjars/htmx\\.org/\\d[\\d.]*/dist/htmx\\.min\\.js");
    private static final int SIGN_IN_BYTES = 16_384;

    private final ServerAddress address;
    private final RateLimiter rate;
    private final RequestLimits limits;
    private final BodyMemoryLimiter bodies;
    private final BrowserSessions sessions;
    private final Preferences preferences;
    private final ErrorPage errorPage;

    ConsoleGuard(
            ServerAddress address,
            RateLimiter rate,
            RequestLimits limits,
            BodyMemoryLimiter bodies,
            BrowserSessions sessions,
            Preferences preferences,
            ErrorPage errorPage) {
        this.address = address;
        this.rate = rate;
        this.limits = limits;
        this.bodies = bodies;
        this.sessions = sessions;
        this.preferences = preferences;
        this.errorPage = errorPage;
    }

    /**
     * Whether the console handles this request. It handles its own paths, and any other HTML page that a browser asks
     * for outside the API's paths. The session cookie is accepted only for these requests.
     */
    public static boolean handles(HttpServerRequest request) {
        String path = Objects.requireNonNullElse(request.path(), "/");
        boolean browsing = HttpMethod.GET.equals(request.method())
                && request.getHeader("Authorization") == null
                && Objects.toString(request.getHeader("Accept"), "").startsWith("text/html");
        return isConsolePath(path) || (browsing && !FOR_PROGRAMS.matcher(path).matches());
    }

    public void serve(RoutingContext context) {
        HttpServerResponse response = context.response()
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cross-Origin-Opener-Policy", "same-origin")
                .putHeader("Referrer-Policy", "same-origin");
        if (STATIC_FILE.matcher(context.request().path()).matches()) {
            context.next();
            return;
        }
        response.putHeader("Cache-Control", "no-store");
        ConsoleRequest call = ConsoleRequest.begin(context);
        var unused = Future.succeededFuture()
                .compose(start -> {
                    address.check(context.request());
                    call.readQuery();
                    preferences.apply(call);
                    return CurrentCaller.resolve(context);
                })
                .compose(caller -> {
                    caller.ifPresent(known -> signIn(call, known));
                    requirePage(call, context);
                    return call.isPost() ? readForm(call, context) : Future.succeededFuture();
                })
                .onComplete(admitted -> proceed(call, context), refusal -> errorPage.send(context, refusal));
    }

    private void signIn(ConsoleRequest call, Caller caller) {
        call.signIn(caller);
        try {
            call.enterNamedSpace();
        } finally {
            // The rate limit is counted after the space is set, so that the "too many requests" page can show it.
            rate.count(caller.tokenId());
        }
    }

    private static void requirePage(ConsoleRequest call, RoutingContext context) {
        if (!call.isSignedIn() && !SignInPage.isOpen(call)) {
            throw CairnException.unauthenticated(ErrorPage.NO_SESSION, "Your session has ended. Sign in again.");
        }
        UrlEncoding.requireWellFormed(call.path());
        // Refuse anything but a GET or POST of a plain console path. JAX-RS ignores dot segments, matrix parameters and
        // a trailing slash, and the first two could let a request with only a session cookie reach the API.
        if (!isConsolePath(call.path())
                || !isConsolePath(context.normalizedPath())
                || call.path().matches(".*;.*|.+/")
                || !(call.isPost() || HttpMethod.GET.equals(call.request().method()))) {
            throw ErrorPage.noSuchPage();
        }
    }

    /**
     * Reads the posted form and checks its CSRF token. A visitor who is not signed in gets a much smaller size limit,
     * so a stranger cannot make the server hold a large body.
     */
    private Future<?> readForm(ConsoleRequest call, RoutingContext context) {
        HttpServerRequest request = context.request();
        requireLength(request.getHeader("Content-Length"), call.isSignedIn() ? limits.bodyBytes() : SIGN_IN_BYTES);
        bodies.admit(context);
        Future<String> body = request.isEnded()
                ? Future.succeededFuture("")
                : request.resume().body().map(bytes -> bytes.toString(StandardCharsets.UTF_8));
        return body.compose(text -> context.vertx().executeBlocking(() -> UrlEncoding.parse(text), false))
                .map(form -> {
                    call.addForm(form);
                    sessions.checkCsrf(request, call.value("csrf"));
                    if (!SignInPage.isOpen(call)) {
                        call.enterNamedSpace();
                    }
                    return form;
                });
    }

    /** Passes the request to JAX-RS, with the headers that the page methods and Qute expect. */
    private static void proceed(ConsoleRequest call, RoutingContext context) {
        context.request()
                .headers()
                .set("Content-Type", "application/x-www-form-urlencoded")
                .set("Accept", "text/html")
                .set("Accept-Language", call.language().label());
        if (call.isHtmx() && call.isPost()) {
            call.swap("main", "show:window:top");
        } else if (context.request().getHeader("HX-Boosted") != null) {
            call.swap("main", "show:none");
        }
        context.next();
    }

    private static void requireLength(@Nullable String length, long limit) {
        if (length == null || !length.matches("\\d{1,18}")) {
            throw CairnException.invalid("length_required", "Send the form with a Content-Length.");
        }
        if (Long.parseLong(length) > limit) {
            throw CairnException.tooLarge(
                    "body_too_large", "This form may have at most " + limit + " bytes; send it in parts.");
        }
    }

    private static boolean isConsolePath(String path) {
        return Section.holding(path).isPresent()
                || OUTSIDE_SECTIONS.matcher(path).matches();
    }
}
