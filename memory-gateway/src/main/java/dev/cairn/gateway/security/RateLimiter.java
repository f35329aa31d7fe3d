package dev.cairn.gateway.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cairn.core.error.CairnException;
import dev.cairn.store.RequestLimits;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Refuses a token's requests once it exceeds the limit for one second. */
@Singleton
public class RateLimiter {
    private static final Duration WINDOW = Duration.ofSeconds(1);

    private final Cache<Long, AtomicInteger> counts =
            Caffeine.newBuilder().expireAfterWrite(WINDOW).build();
    private final int limit;

    RateLimiter(RequestLimits limits) {
        limit = limits.requestsPerSecond();
    }

    public void count(long tokenId) {
        if (counts.get(tokenId, id -> new AtomicInteger()).incrementAndGet() > limit) {
            throw CairnException.tooMany(
                    "rate_limited",
                    "A token may make " + limit + " requests a second (CAIRN_LIMITS_REQUESTS_PER_SECOND).",
                    WINDOW);
        }
    }
}
