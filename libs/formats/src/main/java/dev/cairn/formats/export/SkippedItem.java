package dev.cairn.formats.export;

import dev.cairn.core.error.CairnException;

/**
 * An item, or a part of one, that an import skipped. {@code line} is its line number in the uploaded file. The reason
 * quotes no content.
 */
public record SkippedItem(int line, String type, String code, String reason) {
    public static SkippedItem of(int line, String type, CairnException refusal) {
        return new SkippedItem(line, type, refusal.code(), refusal.detail());
    }
}
