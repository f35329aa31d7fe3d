package dev.cairn.gateway.http;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.transfer.ImportBodyLimit;
import dev.cairn.service.Limits;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;

/** Bounds the large bodies that are in memory together. Each may be within its limit, and a few dozen fill the heap. */
@Singleton
class LargeBodies {
    /** Searches, hooks and ordinary writes are never turned away for the sake of bulk work. */
    private static final long SMALL_BYTES = 1 << 18;

    private final long limit;
    private long held;

    LargeBodies(Limits limits) {
        limit = limits.heldBytes();
    }

    /** Keeps room for the body until its request ends. Call it on the event loop, where a connection cannot close meanwhile. */
    void admit(RoutingContext context) {
        long bytes = Long.parseLong(Objects.requireNonNullElse(context.request().getHeader("Content-Length"), "0"));
        if (bytes <= SMALL_BYTES
                || context.normalizedPath().equals(ImportBodyLimit.PATH)
                || context.response().closed()) {
            return;
        }
        take(bytes);
        context.addEndHandler(outcome -> release(bytes));
    }

    private synchronized void take(long bytes) {
        if (held > 0 && held + bytes > limit) {
            throw CairnException.tooMany(
                    "bodies_held",
                    "The server holds " + limit
                            + " bytes of large requests at once (CAIRN_LIMITS_HELD_BYTES). Send this again shortly.",
                    Duration.ofSeconds(1));
        }
        held += bytes;
    }

    private synchronized void release(long bytes) {
        held -= bytes;
    }
}
