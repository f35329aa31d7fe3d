package dev.cairn.store.archive;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.Map;

/** Describes a conversation in the API's lists, without any of its text. */
public record SessionSummary(
        long archiveId,
        String sessionId,
        String source,
        Scope scope,
        String space,
        int turns,
        Instant startedAt,
        Instant lastTurnAt,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> metadata) {}
