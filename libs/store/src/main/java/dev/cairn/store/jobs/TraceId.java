package dev.cairn.store.jobs;

import java.util.HexFormat;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/**
 * A W3C trace id. A request passes it to the jobs that it queues, and those pass it to any jobs that they queue. It
 * appears in the log lines of all of them.
 */
public record TraceId(UUID id) {
    public static final String HEADER = "traceparent";

    /** The MDC key that the log format reads. */
    private static final String LOGGED = "trace";

    private static final Pattern PARENT =
            Pattern.compile("[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-[0-9a-f]{2}.*");
    private static final HexFormat HEX = HexFormat.of();

    /**
     * Reads the trace id from a {@code traceparent} header. As the standard requires, a missing or malformed header
     * starts a new trace.
     */
    public static TraceId continuing(@Nullable String traceparent) {
        Matcher parent = PARENT.matcher(traceparent == null ? "" : traceparent);
        return parent.matches() ? ofHex(parent.group(1)) : new TraceId(UUID.randomUUID());
    }

    /** Returns the trace of the current request or job, or else a new one. */
    public static TraceId current() {
        return MDC.get(LOGGED) instanceof String hex ? ofHex(hex) : continuing(null);
    }

    static void leave() {
        MDC.remove(LOGGED);
    }

    public void enter() {
        MDC.put(LOGGED, toString());
    }

    /**
     * Runs the work with this trace id in its log lines. Use it on a thread that does not inherit the request's logging
     * context.
     */
    public <T> T during(Supplier<T> work) {
        enter();
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    /** Returns the {@code traceparent} header for an outgoing call. */
    public String traceparent() {
        return "00-" + this + "-" + HEX.toHexDigits(UUID.randomUUID().getLeastSignificantBits()) + "-00";
    }

    @Override
    public String toString() {
        return HEX.toHexDigits(id.getMostSignificantBits()) + HEX.toHexDigits(id.getLeastSignificantBits());
    }

    private static TraceId ofHex(String hex) {
        return new TraceId(
                new UUID(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32)));
    }
}
