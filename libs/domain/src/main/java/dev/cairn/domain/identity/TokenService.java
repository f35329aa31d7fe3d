package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Manages a user's own tokens. A token never has more rights, or a later expiry, than the one that made it. */
@Singleton
public class TokenService {
    private static final int MAX_SCOPES = 100;

    private final TokenRepository tokens;
    private final UserRepository users;
    private final CallerRepository callers;
    private final AuditLog audit;
    private final ScopeRepository storedScopes;

    public record TokenRequest(
            @NotBlank @Size(max = FieldChecks.MAX_NAME_CHARS)
            String name,

            @Nullable String kind,
            @Nullable Boolean readOnly,
            @Nullable List<String> scopes,
            @Nullable String defaultSpace,
            @Nullable String expiresAt) {}

    TokenService(
            TokenRepository tokens,
            UserRepository users,
            CallerRepository callers,
            AuditLog audit,
            ScopeRepository storedScopes) {
        this.storedScopes = storedScopes;
        this.users = users;
        this.callers = callers;
        this.tokens = tokens;
        this.audit = audit;
    }

    /**
     * Authenticates a token's secret. Nothing is cached, so revoking a token or removing a role takes effect at once.
     */
    public Optional<Caller> findCaller(String secret) {
        return callers.findBySecret(secret);
    }

    /** Looks up the caller by token id, for a session or job whose token was authenticated earlier. */
    public Optional<Caller> ofToken(long tokenId) {
        return callers.ofToken(tokenId);
    }

    /** Returns the ids of the tokens among these that still exist and are neither revoked nor expired. */
    public Set<Long> validAmong(Collection<Long> tokenIds) {
        return callers.validAmong(tokenIds);
    }

    /** Creates the token that comes with a new account, and returns its secret. */
    String createFirstToken(long userId, String name, long createdBy) {
        String secret = newSecret();
        save(new TokenEntity(userId, name, TokenKind.PERSON, TokenLimits.NONE, secret), createdBy);
        return secret;
    }

    /** Creates the token that an OpenID account's sign-ins act as, and returns its id. Nobody ever sees its secret. */
    long createOidcToken(long userId, String name, TokenKind kind) {
        return save(new TokenEntity(userId, name, kind, TokenLimits.NONE, newSecret()), userId).id;
    }

    @Transactional
    public TokenView add(Caller caller, @Valid TokenRequest request) {

        caller.requireWriting();

        TokenKind kind =
                request.kind() == null ? TokenKind.AGENT : Labelled.parse(TokenKind.class, "kind", request.kind());
        TokenLimits limits = limits(caller, request).within(caller.limits());
        lockAgainstRevocation(caller);
        String secret = newSecret();
        TokenEntity token = new TokenEntity(caller.userId(), request.name(), kind, limits, secret);
        token.madeBy = caller.tokenId();
        return save(token, caller.userId()).view(caller, secret);
    }

    /** Lists the caller's tokens. A token that is read-only or bound to scopes sees only itself. */
    @Transactional
    public List<TokenView> list(Caller caller) {
        return tokens.ofUser(caller.userId()).stream()
                .filter(token -> !caller.limits().restricts() || token.id == caller.tokenId())
                .map(token -> token.view(caller, null))
                .toList();
    }

    /**
     * Revokes a token and every token that was created with it. The token that makes this request is spared if it is
     * one of those created, so that a new token can revoke the old one that it replaces.
     */
    @Transactional
    public void revoke(Caller caller, long tokenId) {
        if (tokenId != caller.tokenId()) {
            caller.requireFullRights("revoke another token");
        }
        lockAgainstRevocation(caller);
        TokenEntity token = tokens.ofUser(caller.userId()).stream()
                .filter(own -> own.id == tokenId)
                .findFirst()
                .orElseThrow(() -> FieldChecks.notFound("token"));
        if (token.bootstrap) {
            throw CairnException.conflict(
                    "bootstrap_token",
                    "This token is CAIRN_ADMIN_TOKEN. To revoke it, change that setting and restart.");
        }
        tokens.revoke(tokenId, caller.tokenId())
                .forEach(id -> audit.record(null, caller.userId(), "token.revoked", id));
    }

    /**
     * Stops the caller's token from being revoked until the transaction ends, so that a revocation cannot miss a token
     * or invitation that is being created.
     */
    void lockAgainstRevocation(Caller caller) {
        users.lock();
        if (callers.ofToken(caller.tokenId()).isEmpty()) {
            throw invalidToken();
        }
    }

    private TokenEntity save(TokenEntity token, long createdBy) {
        tokens.persistAndFlush(token);
        audit.record(null, createdBy, "token.added", token.id);
        return token;
    }

    private static String newSecret() {
        return "cairn_" + RandomSecret.next();
    }

    static CairnException invalidToken() {
        return CairnException.unauthenticated("invalid_token", "This token is unknown, expired or revoked.");
    }

    private TokenLimits limits(Caller caller, TokenRequest request) {
        List<String> scopes = Objects.requireNonNullElse(request.scopes(), List.of());
        if (scopes.size() > MAX_SCOPES) {
            throw CairnException.invalid("too_many_scopes", "A token is bound to at most " + MAX_SCOPES + " scopes.");
        }
        String space = request.defaultSpace();
        return new TokenLimits(
                Boolean.TRUE.equals(request.readOnly()),
                scopes.stream()
                        .map(name -> storedScopes.storedAs(caller.visibility(), Scope.parse(name), true))
                        .toList(),
                space == null || space.isBlank() ? null : caller.member(space).id(),
                FieldChecks.future("expires_at", request.expiresAt()));
    }
}
