package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Times;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Manages console sessions and one-time sign-in links. Each has the rights of the token that created it, and stops
 * working when that token does.
 */
@Singleton
@Transactional
public class SignInService {
    public static final Duration SESSION_LIFE = Duration.ofDays(14);

    /**
     * A link lasts long enough to open a browser, and expires soon enough that a copy in the shell's history is
     * useless.
     */
    private static final Duration LINK_LIFE = Duration.ofMinutes(15);

    private final CallerRepository callers;
    private final AuditLog audit;
    private final BrowserSessionRepository sessions;
    private final SignInLinkRepository links;
    private final TokenRepository tokens;

    SignInService(
            CallerRepository callers,
            AuditLog audit,
            BrowserSessionRepository sessions,
            SignInLinkRepository links,
            TokenRepository tokens) {
        this.sessions = sessions;
        this.links = links;
        this.tokens = tokens;
        this.callers = callers;
        this.audit = audit;
    }

    public record Link(String code, Instant expiresAt) {}

    public Link makeLink(Caller caller) {
        requireUnscopedPerson(caller);
        Instant expiry = Times.now().plus(LINK_LIFE);
        return new Link(links.add(new SignInLinkEntity(), tokenOf(caller), expiry), expiry);
    }

    /** Uses up a link and returns its token's id. Returns empty if the link has expired or has been used. */
    public Optional<Long> useLink(String code) {
        return links.tokenIdOf(code).filter(tokenId -> links.remove(code));
    }

    public long idOfToken(String token) {
        return callers.findBySecret(token)
                .orElseThrow(TokenService::invalidToken)
                .tokenId();
    }

    /** Starts a session for the token, and returns the session's secret. */
    public String start(long tokenId) {
        Caller caller = callers.ofToken(tokenId).orElseThrow(TokenService::invalidToken);
        requireUnscopedPerson(caller);
        String secret = sessions.add(
                new BrowserSessionEntity(), tokenOf(caller), Instant.now().plus(SESSION_LIFE));
        audit.record(null, caller.userId(), "user.signed_in", caller.userId());
        return secret;
    }

    public Optional<Caller> caller(String secret) {
        return sessions.tokenIdOf(secret).flatMap(callers::ofToken);
    }

    public void end(String secret) {
        sessions.remove(secret);
    }

    private static void requireUnscopedPerson(Caller caller) {
        if (!caller.isPerson() || !caller.limits().scopes().isEmpty()) {
            throw CairnException.forbidden(
                    "token_unfit", "The console takes a person's token that is not bound to scopes.");
        }
    }

    private TokenEntity tokenOf(Caller caller) {
        return tokens.findByIdOptional(caller.tokenId()).orElseThrow(TokenService::invalidToken);
    }
}
