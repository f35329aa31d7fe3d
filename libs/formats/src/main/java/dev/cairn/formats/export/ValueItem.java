package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that a program keeps under a namespace and a key.
 *
 * @param value JSON as text, so that it comes back as it was given
 */
@JsonTypeName("value")
public record ValueItem(
        Scope scope,
        List<String> namespace,
        String key,
        String value,
        List<String> texts,
        @Nullable Double ttlSeconds,
        @Nullable Instant expiresAt,
        Instant createdAt,
        Instant updatedAt)
        implements ExportItem {}
