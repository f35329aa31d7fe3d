package dev.cairn.domain.identity;

import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;

/** A secret that a browser holds in place of a token. Only its hash is stored. */
@MappedSuperclass
@SuppressWarnings("NullAway.Init") // Hibernate or BrowserKeyRepository sets every field.
abstract class BrowserKeyEntity {
    @Id
    byte[] hash;

    long tokenId;

    /**
     * The hash of the token's secret when this key was made. The key works only while the token still has that hash, so
     * changing CAIRN_ADMIN_TOKEN signs out the browsers that used the old value.
     */
    byte[] tokenHash;

    Instant expiresAt;
}
