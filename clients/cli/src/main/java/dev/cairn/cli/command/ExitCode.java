package dev.cairn.cli.command;

import dev.cairn.core.error.CairnException;

/** The exit codes that scripts may rely on. */
public enum ExitCode {
    OK(0),
    FAILED(1),
    USAGE(2),
    UNAVAILABLE(3),
    DENIED(4);

    private final int code;

    ExitCode(int code) {
        this.code = code;
    }

    public static ExitCode of(CairnException failure) {
        return switch (failure.kind()) {
            case UNAUTHENTICATED, FORBIDDEN -> DENIED;
            case UNAVAILABLE, TOO_MANY -> UNAVAILABLE;
            case INVALID, NOT_FOUND, CONFLICT, TOO_LARGE, INTERNAL -> FAILED;
        };
    }

    public int code() {
        return code;
    }
}
