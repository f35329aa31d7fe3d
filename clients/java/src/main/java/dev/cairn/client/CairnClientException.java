package dev.cairn.client;

import org.jspecify.annotations.Nullable;

/** A refusal or failure. The message says how to mend the call. */
public final class CairnClientException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String code;
    private final int status;

    CairnClientException(String code, String detail, int status, @Nullable Throwable cause) {
        super(detail + " (" + code + ")", cause);
        this.code = code;
        this.status = status;
    }

    CairnClientException(String code, String detail) {
        this(code, detail, 0, null);
    }

    /** A stable name, such as {@code invalid_token} or {@code server_unreachable}. */
    public String code() {
        return code;
    }

    /** The HTTP status of a refusal, or else 0. */
    public int status() {
        return status;
    }
}
