package dev.cairn.domain.identity;

import dev.cairn.core.json.Json;
import dev.cairn.core.text.Digests;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores the links between OpenID accounts and users. Every method needs {@link UserRepository#lock}. */
@Singleton
class OidcIdentityRepository implements PanacheRepositoryBase<OidcIdentityEntity, Serializable> {
    /**
     * An account at an OpenID provider. {@code client} is null when the person signs in, and otherwise names the OAuth
     * client that acts for them as an agent. Each combination has its own row.
     */
    record Account(String issuer, String subject, @Nullable String client) {
        Account withoutClient() {
            return new Account(issuer, subject, null);
        }

        byte[] hash() {
            return Digests.of(Json.write(client == null ? List.of(issuer, subject) : List.of(issuer, subject, client)));
        }
    }

    Optional<Long> userOf(Account account) {
        return findByIdOptional(account.hash()).map(identity -> identity.userId);
    }

    /** Whether the account's token was revoked at or after this time. */
    boolean revokedSince(Account account, Instant time) {
        return count(
                        "hash = ?1 and tokenId in (select t.id from TokenEntity t where t.revokedAt >= ?2)",
                        account.hash(),
                        time)
                > 0;
    }

    /** Links the account to a user and a token. If it is linked already, only the token changes. */
    void link(Account account, long userId, @Nullable Long tokenId) {
        OidcIdentityEntity identity =
                findByIdOptional(account.hash()).orElseGet(() -> new OidcIdentityEntity(account.hash(), userId));
        identity.tokenId = tokenId;
        persistAndFlush(identity);
    }
}
