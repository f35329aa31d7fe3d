package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.redact.Redactions;
import dev.cairn.gateway.security.AllowedHosts;
import dev.cairn.gateway.security.RateLimiter;
import dev.cairn.store.Limits;
import io.quarkus.arc.All;
import io.vertx.core.http.HttpMethod;
import jakarta.enterprise.context.control.ActivateRequestContext;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a request's route, and runs it once the host, the session, the limits and the CSRF token allow it. */
@Singleton
class PageDispatcher {
    private static final int SIGN_IN_BYTES = 16_384;

    private final List<Route> open;
    private final List<Route> all;
    private final Set<String> firstSegments;
    private final AllowedHosts hosts;
    private final RateLimiter rate;
    private final Limits limits;
    private final BrowserSessions sessions;
    private final Preferences preferences;

    PageDispatcher(
            @All List<ConsolePage> pages,
            SignIn signIn,
            AllowedHosts hosts,
            RateLimiter rate,
            Limits limits,
            BrowserSessions sessions,
            Preferences preferences) {
        open = signIn.routes();
        all = Stream.concat(open.stream(), pages.stream().flatMap(page -> page.routes().stream()))
                // /memories/new comes before /memories/:id, whichever bean is found first.
                .sorted(Comparator.comparingInt(route -> route.pattern().split(":", -1).length))
                .toList();
        firstSegments = Stream.concat(Stream.of("/"), all.stream().map(Route::pattern))
                .map(Route::firstSegment)
                .collect(Collectors.toSet());
        this.hosts = hosts;
        this.rate = rate;
        this.limits = limits;
        this.sessions = sessions;
        this.preferences = preferences;
    }

    boolean knows(String firstSegment) {
        return firstSegments.contains(firstSegment);
    }

    Route admit(PageCall visit) {
        hosts.check(visit.request());
        visit.readQuery();
        preferences.apply(visit);
        sessions.caller(visit.request()).ifPresent(visit::signIn);
        if (visit.isSignedIn()) {
            try {
                visit.enterNamedSpace();
            } finally {
                // Counted second, so that the page which says "too many requests" still knows its space.
                rate.count(visit.caller().tokenId());
            }
        }
        boolean known = visit.isPost() || HttpMethod.GET.equals(visit.request().method());
        Route route = all.stream()
                .filter(candidate -> known && candidate.writes() == visit.isPost())
                .filter(candidate -> candidate.match(visit.path()).isPresent())
                .findFirst()
                .orElse(null);
        if (!visit.isSignedIn() && (route == null || !open.contains(route))) {
            if (visit.isPost()) {
                throw CairnException.unauthenticated("session_ended", "Your session has ended. Sign in again.");
            }
            return Route.get(visit.path(), SignIn::first);
        }
        if (route == null) {
            throw CairnException.notFound("page_not_found", "There is no such page.");
        }
        checkLength(visit);
        return route;
    }

    @ActivateRequestContext
    PageReply run(PageCall visit, Route route, String body) {
        visit.add(Form.parse(body));
        visit.add(Form.parse(route.match(visit.path()).orElseThrow()));
        if (route.writes()) {
            sessions.checkCsrf(visit.request(), visit.form().text("csrf"));
            if (!open.contains(route)) {
                visit.enterNamedSpace();
            }
        }
        return Redactions.counting(() -> {
            PageReply reply = route.handler().apply(visit);
            visit.noteRedacted(Redactions.soFar());
            return reply;
        });
    }

    private void checkLength(PageCall visit) {
        if (!visit.isPost()) {
            return;
        }
        String length = visit.request().getHeader("Content-Length");
        if (length == null || !length.matches("\\d{1,18}")) {
            throw CairnException.invalid("length_required", "Send the form with a Content-Length.");
        }
        long limit = visit.isSignedIn() ? limits.bodyBytes() : SIGN_IN_BYTES;
        if (Long.parseLong(length) > limit) {
            throw CairnException.tooLarge(
                    "body_too_large", "This form may have at most " + limit + " bytes; send it in parts.");
        }
    }
}
