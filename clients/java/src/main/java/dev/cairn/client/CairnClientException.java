package dev.cairn.client;

import org.jspecify.annotations.Nullable;

/** Thrown when a call to Cairn is refused or fails. The message says how to fix the call. */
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

    /** Returns a stable error code, such as {@code invalid_token} or {@code server_unreachable}. */
    public String code() {
        return code;
    }

    /** Returns the HTTP status of the server's error reply, or 0 for any other failure. */
    public int status() {
        return status;
    }
}
