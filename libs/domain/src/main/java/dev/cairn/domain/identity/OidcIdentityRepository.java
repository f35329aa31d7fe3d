package dev.cairn.domain.identity;

import dev.cairn.core.json.Json;
import dev.cairn.core.text.Digests;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Which user each account at an OpenID provider is, and the token that its sign-ins act as. */
@Singleton
class OidcIdentityRepository {
    private final Database database;

    OidcIdentityRepository(Database database) {
        this.database = database;
    }

    record Account(String issuer, String subject) {
        private byte[] hash() {
            return Digests.of(Json.write(List.of(issuer, subject)));
        }
    }

    Optional<Long> userOf(Account account) {
        return select("select user_id from identities where hash = :hash", account);
    }

    Optional<Long> tokenOf(Account account) {
        return select("select token_id from identities where hash = :hash and token_id is not null", account);
    }

    void link(Account account, long userId, long tokenId) {
        database.execute(sql -> sql.execute("""
                insert into identities (hash, user_id, token_id) values (?, ?, ?)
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
