package dev.cairn.store.identity;

import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.text.Digests;
import dev.cairn.core.text.RandomSecret;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;

/** The tokens, stored only as hashes. Every method needs a transaction. */
@Singleton
public class Tokens {
    private final Rows rows;

    Tokens(Rows rows) {
        this.rows = rows;
    }

    @Singleton
    static class Rows implements PanacheRepository<TokenRow> {}

    /** {@code bootstrap} marks the one that mirrors CAIRN_ADMIN_TOKEN. */
    public record Token(
            long id, String name, TokenKind kind, TokenLimits limits, boolean bootstrap, Instant createdAt) {}

    /** A new token with its secret, which cannot be had again. */
    public record Issued(Token token, String secret) {}

    public Issued create(long userId, String name, TokenKind kind, TokenLimits limits) {
        String secret = "cairn_" + RandomSecret.next();
        TokenRow row = new TokenRow(userId, name, kind, limits, Digests.of(secret));
        rows.persistAndFlush(row);
        return new Issued(row.token(), secret);
    }

    /** Makes the secret the one bootstrap token, in place of any earlier one. */
    public void setBootstrap(long userId, String name, String secret) {
        TokenRow token = rows.find("bootstrap = true")
                .firstResultOptional()
                .orElseGet(() -> new TokenRow(userId, name, TokenKind.PERSON, TokenLimits.NONE, Digests.of(secret)));
        token.hash = Digests.of(secret);
        token.bootstrap = true;
        rows.persist(token);
    }

    /** Those that are not revoked, expired ones included. */
    public List<Token> of(long userId) {
        return rows.list("userId = ?1 and revokedAt is null order by id", userId).stream()
                .map(TokenRow::token)
                .toList();
    }

    public void revoke(Token token) {
        rows.update("revokedAt = ?1 where id = ?2", Instant.now(), token.id());
    }
}
