package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.review.Review;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A question about a memory. {@code memory}, {@code related} and {@code result} are refs, as are those that approval {@code ends}. */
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
