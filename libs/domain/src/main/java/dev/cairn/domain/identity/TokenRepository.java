package dev.cairn.domain.identity;

import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.text.Digests;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tokens, stored only as hashes. Every method needs a transaction. */
@Singleton
class TokenRepository implements PanacheRepository<TokenEntity> {

    private final Database database;

    TokenRepository(Database database) {

        this.database = database;
    }

    /** {@code bootstrap} marks the one that mirrors CAIRN_ADMIN_TOKEN. {@code madeBy} is the token that made it. */
    record Token(
            long id,
            String name,
            TokenKind kind,
            TokenLimits limits,
            boolean bootstrap,
            Instant createdAt,
            @Nullable Long madeBy) {}

    /** A new token with its secret, which cannot be had again. */
    record Issued(Token token, String secret) {}

    /** A token that no other made, such as an account's first. */
    Issued create(long userId, String name, TokenKind kind, TokenLimits limits) {
        return create(userId, name, kind, limits, null);
    }

    Issued create(long userId, String name, TokenKind kind, TokenLimits limits, @Nullable Long madeBy) {
        String secret = "cairn_" + RandomSecret.next();
        TokenEntity row = new TokenEntity(userId, name, kind, limits, Digests.of(secret));
        row.madeBy = madeBy;
        persistAndFlush(row);
        return new Issued(row.token(), secret);
    }

    /** Makes the secret the one bootstrap token, in place of any earlier one and all that was made with that. */
    void setBootstrap(long userId, String name, String secret) {
        TokenEntity token = find("bootstrap = true")
                .firstResultOptional()
                .orElseGet(() -> new TokenEntity(userId, name, TokenKind.PERSON, TokenLimits.NONE, Digests.of(secret)));
        if (!Arrays.equals(token.hash, Digests.of(secret))) {
            revoke(token.id, token.id);
        }
        token.hash = Digests.of(secret);
        token.bootstrap = true;
        persist(token);
    }

    /** Those that are not revoked, expired ones included. */
    List<Token> of(long userId) {
        return list("userId = ?1 and revokedAt is null order by id", userId).stream()
                .map(TokenEntity::token)
                .toList();
    }

    /**
     * Revokes the token and all tokens and invitations that descend from it, except {@code revoker} and its own
     * descendants. Needs {@link UserRepository#lock}, and returns the ids of the revoked tokens.
     */
    List<Long> revoke(long tokenId, long revoker) {
        return database.list(Long.class, """
                        with recursive made (id) as (
                            select id from tokens where id = ?
                            union select t.id from tokens t join made on t.made_by = made.id where t.id <> ?),
                        withdrawn as (delete from invitations where token_id in (select id from made))
                        update tokens set revoked_at = now()
                        where id in (select id from made) and revoked_at is null and not bootstrap returning id
                        """, tokenId, revoker);
    }
}
