package dev.cairn.domain.identity;

import dev.cairn.core.json.Json;
import dev.cairn.core.text.Digests;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which user each account at an OpenID provider is, and the token that its sign-ins act as. */
@Singleton
class OidcIdentityRepository {
    private final Database database;

    OidcIdentityRepository(Database database) {
        this.database = database;
    }

    /** Each client that acts as the account's agent has a row of its own, beside the account's row without a client. */
    record Account(String issuer, String subject, @Nullable String client) {
        Account withoutClient() {
            return new Account(issuer, subject, null);
        }

        private byte[] hash() {
            return Digests.of(Json.write(client == null ? List.of(issuer, subject) : List.of(issuer, subject, client)));
        }
    }

    Optional<Long> userOf(Account account) {
        return select("select user_id from identities where hash = :hash", account);
    }

    Optional<Long> tokenOf(Account account) {
        return select("select token_id from identities where hash = :hash and token_id is not null", account);
    }

    boolean revokedSince(Account account, Instant time) {
        return database.query(sql -> sql.select("""
                        select exists (
                            select from identities i join tokens t on t.id = i.token_id
                            where i.hash = ? and t.revoked_at >= to_timestamp(?))
                        """, account.hash(), time.getEpochSecond())
                .mapTo(Boolean.class)
                .one());
    }

    void link(Account account, long userId, @Nullable Long tokenId) {
        database.execute(sql -> sql.execute("""
                insert into identities (hash, user_id, token_id) values (?, ?, cast(? as bigint))
                on conflict (hash) do update set token_id = excluded.token_id
                """, account.hash(), userId, tokenId));
    }

    private Optional<Long> select(String query, Account account) {
        return database.query(sql -> sql.createQuery(query)
                .bind("hash", account.hash())
                .mapTo(Long.class)
                .findOne());
    }
}
