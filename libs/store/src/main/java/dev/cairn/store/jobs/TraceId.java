package dev.cairn.store.jobs;

import java.util.HexFormat;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** A W3C trace id. It follows a request into its jobs and theirs, and marks every log line on the way. */
public record TraceId(UUID id) {
    public static final String HEADER = "traceparent";

    /** The name that the log format uses. */
    private static final String LOGGED = "trace";

    private static final Pattern PARENT =
            Pattern.compile("[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-[0-9a-f]{2}.*");
    private static final HexFormat HEX = HexFormat.of();

    /** The caller's trace. The standard says to start a new one if the header is missing or malformed. */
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

    /** Runs the work under this trace, for a thread that the request's own context may not reach. */
    public <T> T during(Supplier<T> work) {
        enter();
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    /** The header's value for the next hop. */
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
