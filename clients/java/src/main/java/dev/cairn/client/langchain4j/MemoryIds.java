package dev.cairn.client.langchain4j;

import dev.cairn.client.CairnClient;
import dev.cairn.client.ScopedMemory;
import org.jspecify.annotations.Nullable;

/** Finds an end user's memory by the {@code @MemoryId} of an AI service's call. */
final class MemoryIds {
    /** LangChain4j passes this id when the service's method has no {@code @MemoryId} parameter. */
    private static final String DEFAULT = "default";

    private MemoryIds() {}

    static ScopedMemory user(CairnClient cairn, @Nullable Object memoryId) {
        if (memoryId == null || memoryId.equals(DEFAULT)) {
            throw new IllegalArgumentException(
                    "Give the AI service's method a @MemoryId parameter with the end user's id, or use cairn.user(id).");
        }
        return cairn.user(memoryId.toString());
    }
}
