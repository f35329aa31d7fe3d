package dev.cairn.core.transfer;

import dev.cairn.core.error.CairnException;

/** An item, or a part of one, that an import left out. {@code line} is its line in the upload; nothing is quoted. */
public record Skip(int line, String type, String code, String reason) {
    public static Skip of(int line, String type, CairnException refusal) {
        return new Skip(line, type, refusal.code(), refusal.detail());
    }
}
