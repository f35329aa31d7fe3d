package dev.cairn.domain.identity;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** Links an account at an OpenID provider to a user, and to the token that the account's sign-ins act as. */
@Entity
@Table(name = "identities")
class OidcIdentityEntity {
    /** A hash of the account's issuer and subject, and of the client if there is one. */
    @Id
    byte[] hash;

    long userId;

    @Nullable
    Long tokenId;

    OidcIdentityEntity() {}

    OidcIdentityEntity(byte[] hash, long userId) {
        this.hash = hash;
        this.userId = userId;
    }
}
