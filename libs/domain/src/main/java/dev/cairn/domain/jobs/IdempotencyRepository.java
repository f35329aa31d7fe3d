package dev.cairn.domain.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** Stores the reply to each write that came with an idempotency key. */
@Singleton
class IdempotencyRepository {
    private final Database database;

    IdempotencyRepository(Database database) {
        this.database = database;
    }

    /**
     * Identifies one user's idempotency key on one route. {@code route} and {@code hash} are hashes, in hex, of the
     * route and of the key.
     */
    record Key(long userId, String route, String hash) {}

    /** The request hash and the reply that were stored when a key was first used. */
    record FirstUse(String requestHash, JsonNode reply) {}

    /**
     * Reserves the key for this transaction, and returns empty. If the key was used before, returns what that use
     * stored, after waiting for its transaction to end.
     */
    Optional<FirstUse> claim(Key key, String requestHash) {
        int inserted = database.update("""
                insert into idempotency_keys (user_id, route, key_hash, request_hash)
                values (?, ?, decode(?, 'hex'), decode(?, 'hex')) on conflict do nothing
                """, key.userId(), key.route(), key.hash(), requestHash);
        return inserted > 0
                ? Optional.empty()
                : database.find(FirstUse.class, """
                select encode(request_hash, 'hex') as request_hash, reply from idempotency_keys
                where user_id = ? and route = ? and key_hash = decode(?, 'hex')
                """, key.userId(), key.route(), key.hash());
    }

    void remember(Key key, JsonNode reply) {
        database.update(
                "update idempotency_keys set reply = ? where user_id = ? and route = ? and key_hash = decode(?, 'hex')",
                reply,
                key.userId(),
                key.route(),
                key.hash());
    }

    void prune(Duration age) {
        database.update(
                "delete from idempotency_keys where created_at < now() - make_interval(secs => ?)", age.toSeconds());
    }

    /** Overwrites a user's stored replies, except those that only hold a job's id. */
    void replaceReplies(long userId, JsonNode replacement) {
        database.update(
                "update idempotency_keys set reply = ? where user_id = ? and jsonb_typeof(reply) = 'object'",
                replacement,
                userId);
    }
}
