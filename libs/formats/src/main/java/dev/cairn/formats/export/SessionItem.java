package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An exported conversation. Its turns follow it in the file.
 *
 * @param firstScope the scope that the conversation was first sent with, if it has moved since
 * @param distilled the ranges of turns from which an LLM has already made memories
 * @param named the projects that the conversation mentions, if it was sent without a project
 */
@JsonTypeName("session")
public record SessionItem(
        String ref,
        Scope scope,
        @Nullable Scope firstScope,
        String source,
        String sessionId,
        Instant occurredAt,
        List<Lines> distilled,
        List<Scope> named,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> metadata)
        implements ExportItem {
    /** A range of turns by line number, with both ends included. */
    public record Lines(int first, int last) {}

    public static SessionItem of(String ref, Scope scope, String source, String sessionId, Instant occurredAt) {
        return new SessionItem(ref, scope, null, source, sessionId, occurredAt, List.of(), List.of(), Map.of());
    }
}
