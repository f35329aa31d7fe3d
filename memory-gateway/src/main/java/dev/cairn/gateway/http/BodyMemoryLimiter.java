package dev.cairn.gateway.http;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.api.transfer.ImportBodyLimit;
import dev.cairn.store.RequestLimits;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;

/**
 * Limits the total size of the request bodies in memory. Each may be within its own limit while a few together fill the
 * heap.
 */
@Singleton
public class BodyMemoryLimiter {
    /** Bodies up to this size have a separate budget, so that bulk uploads never crowd out searches and hooks. */
    private static final long SMALL_BYTES = 1 << 18;

    private static final String HOLD = "cairn.body-hold";

    private final long limit;
    private long heldLarge;
    private long heldSmall;

    BodyMemoryLimiter(RequestLimits limits) {
        limit = limits.heldBytes();
    }

    /** The bytes that one request has reserved. */
    private static final class Hold {
        long bytes;
        boolean ended;
    }

    /**
     * Reserves memory for the request's Content-Length until the request ends. An import reserves nothing here, and
     * calls {@link #grow} as it reads. Call this on the event loop, so that the connection cannot close meanwhile.
     */
    public void admit(RoutingContext context) {
        Hold hold = new Hold();
        hold.ended = context.response().closed();
        context.put(HOLD, hold).addEndHandler(outcome -> release(hold));
        if (!context.normalizedPath().equals(ImportBodyLimit.PATH)) {
            grow(
                    context,
                    Long.parseLong(Objects.requireNonNullElse(context.request().getHeader("Content-Length"), "0")));
        }
    }

    /** Raises the request's reservation to this many bytes, or refuses the request if the server has no room. */
    public synchronized void grow(RoutingContext context, long bytes) {
        Hold hold = context.get(HOLD);
        if (hold == null || hold.ended || bytes <= hold.bytes) {
            return;
        }
        count(hold.bytes, -1);
        long others = bytes > SMALL_BYTES ? heldLarge : heldSmall;
        if (others > 0 && others + bytes > limit) {
            hold.bytes = 0;
            throw CairnException.tooMany(
                    "bodies_held",
                    "The server holds " + limit
                            + " bytes of large requests at once (CAIRN_LIMITS_HELD_BYTES). Send this again shortly.",
                    Duration.ofSeconds(1));
        }
        hold.bytes = bytes;
        count(bytes, 1);
    }

    private synchronized void release(Hold hold) {
        count(hold.bytes, -1);
        hold.bytes = 0;
        hold.ended = true;
    }

    private void count(long bytes, int sign) {
        if (bytes > SMALL_BYTES) {
            heldLarge += sign * bytes;
        } else {
            heldSmall += sign * bytes;
        }
    }
}
