package dev.cairn.domain.identity;

import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.text.Digests;
import dev.cairn.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;

/** Stores tokens. Every method needs a transaction. */
@Singleton
class TokenRepository implements PanacheRepository<TokenEntity> {

    private final Database database;

    TokenRepository(Database database) {

        this.database = database;
    }

    /**
     * Stores the value of CAIRN_ADMIN_TOKEN as the secret of the bootstrap token, creating that token if needed. If the
     * secret has changed, the tokens and invitations that were created with the old secret are revoked.
     */
    void setBootstrap(long userId, String name, String secret) {
        TokenEntity token = find("bootstrap = true")
                .firstResultOptional()
                .orElseGet(() -> new TokenEntity(userId, name, TokenKind.PERSON, TokenLimits.NONE, secret));
        if (!Arrays.equals(token.hash, Digests.of(secret))) {
            revoke(token.id, token.id);
        }
        token.hash = Digests.of(secret);
        token.bootstrap = true;
        persist(token);
    }

    /** Lists the user's tokens that have not been revoked, including expired ones. */
    List<TokenEntity> ofUser(long userId) {
        return list("userId = ?1 and revokedAt is null order by id", userId);
    }

    /**
     * Revokes the token, and all tokens and invitations that were created with it, directly or indirectly. If {@code
     * revoker} (the token that asks) is among those created, it and whatever it created are spared. The bootstrap token
     * is never revoked. Needs {@link UserRepository#lock}, and returns the ids of the revoked tokens.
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
