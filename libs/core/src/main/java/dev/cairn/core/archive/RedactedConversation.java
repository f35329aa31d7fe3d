package dev.cairn.core.archive;

import dev.cairn.core.redact.Redacted;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversation that is ready for the archive, which takes nothing else. */
public record RedactedConversation(String source, @Nullable String sessionId, Instant occurredAt, List<Said> turns) {
    /** One turn as sent. */
    public record Said(
            @Nullable String id, Role role, @Nullable Redacted speaker, Instant at, Redacted text) {}
}
