package dev.cairn.core.error;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An error with a stable code. Its message tells the caller how to fix the problem, and never quotes stored content.
 */
public final class CairnException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The category of an error, with its HTTP status. */
    public enum Kind {
        INVALID(400),
        UNAUTHENTICATED(401),
        FORBIDDEN(403),
        NOT_FOUND(404),
        CONFLICT(409),
        TOO_LARGE(413),
        TOO_MANY(429),
        INTERNAL(500),
        UNAVAILABLE(503);

        private final int status;

        Kind(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    private final Kind kind;
    private final String code;
    private final String detail;
    private final @Nullable Duration retryAfter;

    public CairnException(Kind kind, String code, String detail, @Nullable Duration retryAfter) {
        super(detail);
        this.kind = kind;
        this.code = code;
        this.detail = detail;
        this.retryAfter = retryAfter;
    }

    public static CairnException invalid(String code, String detail) {
        return new CairnException(Kind.INVALID, code, detail, null);
    }

    public static CairnException unauthenticated(String code, String detail) {
        return new CairnException(Kind.UNAUTHENTICATED, code, detail, null);
    }

    public static CairnException forbidden(String code, String detail) {
        return new CairnException(Kind.FORBIDDEN, code, detail, null);
    }

    public static CairnException notFound(String code, String detail) {
        return new CairnException(Kind.NOT_FOUND, code, detail, null);
    }

    public static CairnException conflict(String code, String detail) {
        return new CairnException(Kind.CONFLICT, code, detail, null);
    }

    public static CairnException tooLarge(String code, String detail) {
        return new CairnException(Kind.TOO_LARGE, code, detail, null);
    }

    public static CairnException tooMany(String code, String detail, Duration retryAfter) {
        return new CairnException(Kind.TOO_MANY, code, detail, retryAfter);
    }

    public static CairnException unavailable(String code, String detail) {
        return new CairnException(Kind.UNAVAILABLE, code, detail, null);
    }

    public Kind kind() {
        return kind;
    }

    public String code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
