package dev.cairn.core.review;

import dev.cairn.core.memory.MemoryId;
import org.jspecify.annotations.Nullable;

/**
 * Why a memory needs review. The reason quotes no content.
 *
 * @param related the memory that it conflicts with, or would replace
 * @param replaces approval makes it a new version of {@code related}
 * @param refused the gate refused it, so only a person may approve it
 */
public record ReviewReason(
        String code, String reason, @Nullable MemoryId related, boolean replaces, boolean refused) {
    public static ReviewReason of(String code, String reason) {
        return new ReviewReason(code, reason, null, false, false);
    }

    public static ReviewReason refusal(String code, String reason) {
        return new ReviewReason(code, reason, null, false, true);
    }

    public ReviewReason against(MemoryId other) {
        return new ReviewReason(code, reason, other, false, refused);
    }

    public ReviewReason replacing(MemoryId other) {
        return new ReviewReason(code, reason, other, true, refused);
    }
}
