package dev.cairn.core.memory;

import dev.cairn.core.archive.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The words that a memory rests on, and where they were said. */
public record Evidence(
        String sessionId,
        String source,
        int line,
        @Nullable String turnId,
        Role role,
        Instant at,
        int start,
        int end,
        String quote) {}
