package dev.cairn.core.archive;

import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.Map;

/**
 * One conversation in the archive.
 *
 * @param externalId the {@code session_id} that callers know it by
 * @param indexedThrough the last line that search can find
 */
public record Session(
        long id,
        ScopeRef scopeRef,
        long authorId,
        String source,
        String externalId,
        Instant occurredAt,
        int turnCount,
        int indexedThrough,
        Map<String, Object> metadata) {}
