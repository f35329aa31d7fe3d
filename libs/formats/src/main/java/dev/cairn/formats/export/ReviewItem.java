package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.review.Review;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exported review item. {@code memory}, {@code related} and {@code result} are {@linkplain ItemRefs refs} (ids
 * within the export) of memories, and {@code ends} lists the memories that approving the item would end.
 */
@JsonTypeName("review")
public record ReviewItem(
        String memory,
        @Nullable String related,
        boolean replaces,
        boolean refused,
        String code,
        String reason,
        Review.Status status,
        Instant createdAt,
        @Nullable Instant resolvedAt,
        @Nullable String result,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<String> ends)
        implements ExportItem {}
