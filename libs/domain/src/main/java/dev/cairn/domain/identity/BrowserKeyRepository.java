package dev.cairn.domain.identity;

import dev.cairn.core.text.Digests;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/** Stores the hashes of browser sessions and of the one-time links that start them. Each acts as a token. */
@Singleton
class BrowserKeyRepository {
    private static final String SESSIONS = "browser_sessions";
    private static final String LINKS = "sign_in_links";
    private static final String VALID =
            " k.hash = ? and k.expires_at > now() and t.id = k.token_id and t.hash = k.token_hash ";

    private final Database database;

    BrowserKeyRepository(Database database) {
        this.database = database;
    }

    String addSession(long tokenId, Instant expiresAt) {
        return add(SESSIONS, tokenId, expiresAt);
    }

    String addLink(long tokenId, Instant expiresAt) {
        return add(LINKS, tokenId, expiresAt);
    }

    Optional<Long> tokenOfSession(String secret) {
        return token("select t.id from " + SESSIONS + " k, tokens t where" + VALID, secret);
    }

    /** Uses up a link and returns its token. If two requests send the same code, only one succeeds. */
    Optional<Long> useLink(String code) {
        return token("delete from " + LINKS + " k using tokens t where" + VALID + "returning t.id", code);
    }

    void endSession(String secret) {
        database.update("delete from " + SESSIONS + " where hash = ?", Digests.of(secret));
    }

    private String add(String table, long tokenId, Instant expiresAt) {
        String secret = RandomSecret.next();
        database.execute(sql -> {
            sql.execute("delete from " + table + " where expires_at <= now()");
            sql.createUpdate("insert into " + table + " select :hash, id, hash, :expires from tokens where id = :token")
                    .bind("hash", Digests.of(secret))
                    .bind("expires", expiresAt)
                    .bind("token", tokenId)
                    .execute();
        });
        return secret;
    }

    private Optional<Long> token(String query, String secret) {
        return database.find(Long.class, query, Digests.of(secret));
    }
}
