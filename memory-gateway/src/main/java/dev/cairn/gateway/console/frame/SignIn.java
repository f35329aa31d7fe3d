package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.identity.BrowserKeyRepository;
import dev.cairn.domain.identity.CallerRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** The routes that need no session: signing in by a token or a one-time link, and signing out. */
@Singleton
class SignIn {
    static final String PATH = "/sign-in";

    private final BrowserSessions sessions;
    private final BrowserKeyRepository keys;
    private final CallerRepository callers;
    private final boolean oidc;

    SignIn(
            BrowserSessions sessions,
            BrowserKeyRepository keys,
            CallerRepository callers,
            @ConfigProperty(name = "cairn.oidc.issuer") Optional<String> issuer) {
        this.sessions = sessions;
        this.keys = keys;
        this.callers = callers;
        oidc = issuer.isPresent();
    }

    /** With a {@code code}, the page only asks whether to use it. */
    record Door(boolean oidc, @Nullable String code, String next) {}

    /** Sends a visitor with no session to sign in, and then on to the page that they asked for. */
    static PageReply first(PageCall visit) {
        return PageReply.redirect(visit.here().equals("/") ? PATH : PATH + "?next=" + Form.escape(visit.here()));
    }

    List<Route> routes() {
        return List.of(
                Route.get(PATH, this::show), Route.post(PATH, this::submit), Route.post("/sign-out", this::leave));
    }

    private PageReply show(PageCall visit) {
        String code = visit.form().text("code");
        // Another site must not sign a visitor in as somebody else, so a link that it opens needs a click.
        // So does one of unknown origin: a chat's link preview sends no header, nor does a browser over plain http.
        if (code != null && "none".equals(visit.request().getHeader("Sec-Fetch-Site"))) {
            return byLink(visit, code);
        }
        return code == null && visit.isSignedIn()
                ? PageReply.redirect(next(visit))
                : PageReply.page("sign-in", new Door(oidc, code, next(visit)));
    }

    private PageReply submit(PageCall visit) {
        String code = visit.form().text("code");
        if (code != null) {
            return byLink(visit, code);
        }
        Caller caller =
                callers.holding(visit.form().required("token").strip()).orElseThrow(BrowserSessions::unknownToken);
        return enter(visit, caller.tokenId());
    }

    private PageReply byLink(PageCall visit, String code) {
        Optional<Long> token = keys.useLink(code);
        if (token.isEmpty() && !visit.isSignedIn()) {
            throw CairnException.unauthenticated("link_used", "This link has been used or has expired.");
        }
        return token.map(id -> enter(visit, id))
                .orElseGet(() -> PageReply.redirect(next(visit)).outsideSpace().saying("error_link_used"));
    }

    private PageReply enter(PageCall visit, long tokenId) {
        sessions.start(visit.request(), tokenId);
        return PageReply.redirect(next(visit));
    }

    private PageReply leave(PageCall visit) {
        sessions.end(visit.request());
        return PageReply.redirect(PATH).saying("signed_out");
    }

    private static String next(PageCall visit) {
        return PageCall.localPath(visit.form().text("next"));
    }
}
