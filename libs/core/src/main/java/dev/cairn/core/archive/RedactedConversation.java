package dev.cairn.core.archive;

import dev.cairn.core.redact.Redacted;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A redacted conversation. The archive accepts only this type, so nothing unredacted can be stored. */
public record RedactedConversation(
        String source, @Nullable String sessionId, Instant occurredAt, List<RedactedTurn> turns) {
    /** One turn after redaction, before it is stored. */
    public record RedactedTurn(
            @Nullable String id, Role role, @Nullable Redacted speaker, Instant at, Redacted text) {}
}
