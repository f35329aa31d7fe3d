package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.domain.identity.SignInService;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a browser's session in a cookie, and derives the forms' CSRF token from that cookie. */
@Singleton
public class BrowserSessions {
    private static final String COOKIE = "session";

    private final SignInService signIn;
    private final Cookies cookies;

    BrowserSessions(SignInService signIn, Cookies cookies) {
        this.signIn = signIn;
        this.cookies = cookies;
    }

    /** Starts a session that acts as the given API token. Call it on a worker thread, before the response is sent. */
    public void start(RoutingContext context, long tokenId) {
        String secret = signIn.start(tokenId);
        cookies.read(context.request(), COOKIE).ifPresent(signIn::end);
        cookies.write(context.request(), COOKIE, secret, SignInService.SESSION_LIFE);
    }

    public Optional<Caller> caller(HttpServerRequest request) {
        return cookies.read(request, COOKIE).flatMap(signIn::caller);
    }

    void end(HttpServerRequest request) {
        cookies.read(request, COOKIE).ifPresent(signIn::end);
        cookies.clear(request, COOKIE);
    }

    /**
     * Returns the forms' CSRF token. A visitor with no session gets a random cookie, so the sign-in form has a token
     * too.
     */
    String csrfToken(HttpServerRequest request) {
        return csrfToken(cookies.read(request, COOKIE).orElseGet(() -> {
            String blank = RandomSecret.next();
            cookies.write(request, COOKIE, blank, SignInService.SESSION_LIFE);
            return blank;
        }));
    }

    void checkCsrf(HttpServerRequest request, @Nullable String sent) {
        if (sent == null
                || cookies.read(request, COOKIE)
                        .filter(secret -> MessageDigest.isEqual(bytes(csrfToken(secret)), bytes(sent)))
                        .isEmpty()) {
            throw CairnException.forbidden("stale_form", "This form is from another session. Reload the page.");
        }
    }

    private static String csrfToken(String secret) {
        return HexFormat.of().formatHex(new KeyedHash(bytes(secret)).of("csrf"));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
