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

    /** The token's hash when the key was made, so that changing CAIRN_ADMIN_TOKEN ends that token's keys. */
    byte[] tokenHash;

    Instant expiresAt;
}
