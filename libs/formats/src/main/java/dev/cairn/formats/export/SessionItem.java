package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A conversation, whose turns follow it.
 *
 * @param firstScope the scope that it was first sent with, if it has moved since
 * @param distilled the runs of lines that an LLM has read
 * @param named for one that was sent with no project, those that it has named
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
    /** Both ends are included. */
    public record Lines(int first, int last) {}

    public static SessionItem of(String ref, Scope scope, String source, String sessionId, Instant occurredAt) {
        return new SessionItem(ref, scope, null, source, sessionId, occurredAt, List.of(), List.of(), Map.of());
    }
}
