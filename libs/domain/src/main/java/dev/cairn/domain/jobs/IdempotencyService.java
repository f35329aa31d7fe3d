package dev.cairn.domain.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.RedactionCounter;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Commits a write together with its idempotency key, so that a repeated request gets the first reply and has no second
 * effect.
 */
@Singleton
public class IdempotencyService {
    /**
     * The reply that replaces a stored one when that has been erased. The key is kept, so a repeat still has no second
     * effect.
     */
    public static final Map<String, String> ERASED_REPLY =
            Map.of("status", "erased", "message", "This write took effect earlier, and its reply is no longer kept.");

    private final Database database;
    private final IdempotencyRepository keys;
    private final SpaceHashKeyRepository spaceKeys;
    private final JobService jobs;

    IdempotencyService(
            Database database, IdempotencyRepository keys, SpaceHashKeyRepository spaceKeys, JobService jobs) {
        this.database = database;
        this.keys = keys;
        this.spaceKeys = spaceKeys;
        this.jobs = jobs;
    }

    /** One attempt at a write. Without a key, every attempt takes effect. */
    public record Attempt(
            Caller caller, String route, @Nullable String key, Object request) {
        /**
         * Returns the namespace in which the key must be unique. This is the route, plus the token's id if the token is
         * restricted, plus the id of the scope that the request is restricted to, if any. So a restricted caller never
         * gets a reply that was stored for a caller with other rights.
         */
        private String keySpace() {
            String own = caller.limits().restricts() ? route + " by " + caller.tokenId() : route;
            return caller.binding() == null ? own : own + " for " + caller.binding();
        }
    }

    /**
     * Runs the write, unless its key was used before. If the write queued a job, now or the first time, returns that
     * job in its current state. Otherwise returns the write's reply as JSON.
     */
    public Object once(Attempt attempt, Supplier<?> write) {
        return database.inTransaction(() -> RedactionCounter.counting(() -> {
            if (attempt.key() == null || attempt.key().isBlank()) {
                return reply(write.get());
            }
            KeyedHash hash = spaceKeys.hash(attempt.caller().personalSpaceId());
            IdempotencyRepository.Key key = new IdempotencyRepository.Key(
                    attempt.caller().userId(),
                    HexFormat.of().formatHex(hash.of(attempt.keySpace())),
                    HexFormat.of().formatHex(hash.of(attempt.key())));
            String requestHash = HexFormat.of().formatHex(hash.of(Json.write(attempt.request())));
            Optional<IdempotencyRepository.FirstUse> earlier = keys.claim(key, requestHash);
            if (earlier.isPresent()) {
                JsonNode stored = replay(earlier.get(), requestHash);
                return stored.isTextual() ? jobs.find(attempt.caller(), stored.asText()) : stored;
            }
            Object reply = reply(write.get());
            keys.remember(key, reply instanceof Job job ? Json.tree(job.id()) : storable((JsonNode) reply));
            return reply;
        }));
    }

    /** Deletes the keys that are older than this. */
    public void prune(Duration age) {
        keys.prune(age);
    }

    /**
     * Clears all of a user's stored replies. Call this when the user loses access to a space, because any reply may
     * quote that space. The keys stay, so a retry still has no second effect.
     */
    public void eraseReplies(long userId) {
        keys.replaceReplies(userId, Json.tree(ERASED_REPLY));
    }

    private static Object reply(@Nullable Object result) {
        return result instanceof Job ? result : RedactionReport.addTo(Objects.requireNonNullElse(result, Map.of()));
    }

    private static JsonNode replay(IdempotencyRepository.FirstUse earlier, String requestHash) {
        if (!earlier.requestHash().equals(requestHash)) {
            throw CairnException.conflict(
                    "request_id_conflict",
                    "This Idempotency-Key or request_id was used for another request; use a new one for each write.");
        }
        return earlier.reply();
    }

    /** Returns a copy of the reply without tokens, secrets and quoted turns, none of which may be stored. */
    private static JsonNode storable(JsonNode reply) {
        JsonNode copy = reply.deepCopy();
        if (copy instanceof ObjectNode object) {
            object.remove(List.of("token", "secret", "login", "login_code", "link"));
        }
        copy.findParents("quote").forEach(evidence -> ((ObjectNode) evidence).remove("quote"));
        return copy;
    }
}
