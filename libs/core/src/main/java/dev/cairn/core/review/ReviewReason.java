package dev.cairn.core.review;

import dev.cairn.core.memory.MemoryId;
import org.jspecify.annotations.Nullable;

/**
 * Explains why a memory needs review. The explanation never quotes the memory.
 *
 * @param related the memory that this one conflicts with, or would replace
 * @param replaces whether approval makes the text a new version of {@code related}
 * @param refused whether the admission gate (the check of a new memory's content) refused the memory, in which case
 *     only a person may approve it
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
