package dev.cairn.gateway.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.gateway.http.Fields;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.identity.Tokens;
import dev.cairn.store.identity.Users;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Makes users and their tokens. */
@Singleton
class Accounts {
    private static final String FIRST_USER = "admin";
    private static final int TOKEN_BYTES = 24;

    private final Users users;
    private final Tokens tokens;
    private final AuditLog audit;
    private final Optional<String> adminToken;
    private final SecureRandom random = new SecureRandom();

    Accounts(
            Users users,
            Tokens tokens,
            AuditLog audit,
            @ConfigProperty(name = "cairn.admin.token") Optional<String> adminToken) {
        this.users = users;
        this.tokens = tokens;
        this.audit = audit;
        this.adminToken = adminToken;
    }

    /** A token, shown this once. */
    record Issued(long id, String name, TokenKind kind, String token) {}

    /** A user with their first token. */
    record NewUser(String name, String token) {}

    /** Makes the first user, and keeps their token equal to the setting, so that changing it revokes the old one. */
    @Transactional
    void bootstrap(@Observes StartupEvent event) {
        String secret = adminToken.orElseThrow(
                () -> new IllegalStateException(
                        "CAIRN_ADMIN_TOKEN is not set. `cairn up` and compose generate one; set it when you start the jar yourself."));
        users.lock();
        tokens.setBootstrap(
                users.firstAdmin().orElseGet(() -> users.create(FIRST_USER, true)), FIRST_USER, secret.strip());
    }

    @Transactional
    NewUser addUser(Caller caller, String name) {
        caller.requireAdmin("add users");
        String normal = name.strip().toLowerCase(Locale.ROOT);
        if (!normal.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._@-]{0,63}")) {
            throw CairnException.invalid(
                    "invalid_name",
                    "name has up to 64 letters, digits and . _ @ -, and starts with a letter or digit.");
        }
        long userId = users.create(normal, false);
        audit.record(null, caller.userId(), "user.added", userId);
        return new NewUser(
                normal, issue(caller, userId, normal, TokenKind.PERSON).token());
    }

    @Transactional
    Issued addToken(Caller caller, String name, TokenKind kind) {
        caller.requirePerson("make tokens");
        return issue(caller, caller.userId(), name, kind);
    }

    @Transactional
    List<Tokens.Token> tokens(Caller caller) {
        return tokens.of(caller.userId());
    }

    @Transactional
    void revoke(Caller caller, long tokenId) {
        caller.requirePerson("revoke tokens");
        if (!tokens.revoke(caller.userId(), tokenId)) {
            throw Fields.notFound("token");
        }
        audit.record(null, caller.userId(), "token.revoked", tokenId);
    }

    private Issued issue(Caller caller, long userId, String name, TokenKind kind) {
        byte[] bytes = new byte[TOKEN_BYTES];
        random.nextBytes(bytes);
        String secret = "cairn_" + HexFormat.of().formatHex(bytes);
        long id = tokens.create(userId, name, kind, secret);
        audit.record(null, caller.userId(), "token.added", id);
        return new Issued(id, name, kind, secret);
    }
}
