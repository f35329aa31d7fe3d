package dev.cairn.core.archive;

import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.Map;

/**
 * One conversation in the archive.
 *
 * @param externalId the {@code session_id} that its sender gave it
 * @param indexedThrough the line number of the last turn that has been indexed for search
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
