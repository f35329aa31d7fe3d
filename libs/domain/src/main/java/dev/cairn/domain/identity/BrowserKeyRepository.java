package dev.cairn.domain.identity;

import dev.cairn.core.text.Digests;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.core.text.Times;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import java.io.Serializable;
import java.time.Instant;
import java.util.Optional;

/**
 * Stores browser keys, which are the secrets of console sessions and of sign-in links. Each key stands in for an API
 * token. Every method needs a transaction.
 */
abstract class BrowserKeyRepository<E extends BrowserKeyEntity> implements PanacheRepositoryBase<E, Serializable> {
    /** Fills in and stores a new key for the token, and returns its secret. Expired keys are deleted first. */
    String add(E key, TokenEntity token, Instant expiresAt) {
        String secret = RandomSecret.next();
        key.hash = Digests.of(secret);
        key.tokenId = token.id;
        key.tokenHash = token.hash;
        key.expiresAt = expiresAt;
        delete("expiresAt <= ?1", Times.now());
        persistAndFlush(key);
        return secret;
    }

    /** Returns the id of the key's token, unless the key has expired or the token's secret has changed. */
    Optional<Long> tokenIdOf(String secret) {
        return find(
                        "hash = ?1 and expiresAt > ?2 and (tokenId, tokenHash) in (select t.id, t.hash from TokenEntity t)",
                        Digests.of(secret),
                        Times.now())
                .firstResultOptional()
                .map(key -> key.tokenId);
    }

    /** Deletes the key. If two transactions do so at once, only one of them gets true. */
    boolean remove(String secret) {
        return delete("hash = ?1", Digests.of(secret)) > 0;
    }
}
