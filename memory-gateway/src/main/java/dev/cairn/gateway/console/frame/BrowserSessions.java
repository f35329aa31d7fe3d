package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.domain.identity.BrowserKeyRepository;
import dev.cairn.domain.identity.CallerRepository;
import dev.cairn.store.audit.AuditLog;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session is a row that stands for a token: any replica knows it, and it ends when the token does. */
@Singleton
public class BrowserSessions {
    private static final String COOKIE = "session";
    private static final Duration LIFE = Duration.ofDays(14);

    private final BrowserKeyRepository keys;
    private final CallerRepository callers;
    private final Cookies cookies;
    private final AuditLog audit;

    BrowserSessions(BrowserKeyRepository keys, CallerRepository callers, Cookies cookies, AuditLog audit) {
        this.keys = keys;
        this.callers = callers;
        this.cookies = cookies;
        this.audit = audit;
    }

    /** Signs the browser in as the token. Call it on a worker thread, before the response is sent. */
    public void start(RoutingContext context, long tokenId) {
        start(context.request(), tokenId);
    }

    void start(HttpServerRequest request, long tokenId) {
        Caller caller = callers.ofToken(tokenId).orElseThrow(BrowserSessions::unknownToken);
        requireFit(caller);
        cookies.read(request, COOKIE).ifPresent(keys::endSession);
        cookies.write(request, COOKIE, keys.addSession(tokenId, Instant.now().plus(LIFE)), LIFE);
        audit.record(null, caller.userId(), "user.signed_in", caller.userId());
    }

    void end(HttpServerRequest request) {
        cookies.read(request, COOKIE).ifPresent(keys::endSession);
        cookies.clear(request, COOKIE);
    }

    public Optional<Caller> caller(HttpServerRequest request) {
        return cookies.read(request, COOKIE).flatMap(keys::tokenOfSession).flatMap(callers::ofToken);
    }

    /** A visitor who is not signed in gets a cookie that stands for nobody, so the sign-in form has a token too. */
    String csrfToken(HttpServerRequest request) {
        return csrfToken(cookies.read(request, COOKIE).orElseGet(() -> {
            String blank = BrowserKeyRepository.blank();
            cookies.write(request, COOKIE, blank, LIFE);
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

    static void requireFit(Caller caller) {
        if (!caller.isPerson() || !caller.limits().scopes().isEmpty()) {
            throw CairnException.forbidden(
                    "token_unfit", "The console takes a person's token that is not bound to scopes.");
        }
    }

    static CairnException unknownToken() {
        return CairnException.unauthenticated("invalid_token", "This token is unknown, expired or revoked.");
    }

    private static String csrfToken(String secret) {
        return HexFormat.of().formatHex(new KeyedHash(bytes(secret)).of("csrf"));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
