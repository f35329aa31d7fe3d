package dev.cairn.core.memory;

import dev.cairn.core.archive.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A quote that supports a memory, with the conversation and turn that it comes from. */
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
