package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A working memory of the exporting user. An import validates its state as it would a direct write. */
@JsonTypeName("working_memory")
public record WorkingMemoryItem(
        Scope scope, @Nullable String sessionId, JsonNode state, int turnWatermark, Instant updatedAt)
        implements ExportItem {}
