package dev.cairn.domain.memories;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.cairn.core.memory.Tier;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A request to write or edit a memory.
 *
 * @param confidence low, medium, high, or a number from 0 to 1
 * @param expiresAt in an edit, an empty string removes the expiry
 * @param origin who said it; the default, and the most trusted value allowed, is {@code user} for a person and {@code
 *     assistant} for an agent
 * @param supersedes ids or keys of memories that this one ends; not in an edit
 * @param status only in an edit: {@code active}, {@code archived} or {@code deleted}
 * @param expectedVersion only in an edit: the version that the caller last read. The edit is refused if the memory has
 *     a newer one.
 */
public record MemoryRequest(
        @Nullable String space,
        @Nullable String scope,
        @Nullable String key,
        @JsonAlias("new_content") @Nullable String content,
        @Nullable String detail,
        @Nullable String kind,
        @Nullable String tier,
        @Nullable Integer importance,
        @Nullable List<@Nullable String> tags,
        @Nullable String confidence,
        @Nullable String validFrom,
        @Nullable String expiresAt,
        @Nullable Boolean forceReview,
        @Nullable String status,
        @Nullable Integer expectedVersion,
        @Nullable String origin,
        @Nullable List<@Nullable String> supersedes,
        @Nullable Map<String, @Nullable Object> metadata) {
    /** Builds a request with only the fields that {@code fill} sets. */
    public static MemoryRequest with(Consumer<Builder> fill) {
        Builder fields = new Builder();
        fill.accept(fields);
        return fields.build();
    }

    /** Builds a request that changes only the text stored under a key. */
    public static MemoryRequest wording(
            @Nullable String scope, @Nullable String key, String content, @Nullable String validFrom) {
        return with(memory -> {
            memory.scope = scope;
            memory.key = key;
            memory.content = content;
            memory.validFrom = validFrom;
        });
    }

    /** Builds a request that changes only a memory's tier. */
    public static MemoryRequest tiering(Tier tier, int expectedVersion) {
        return with(memory -> {
            memory.tier = tier.label();
            memory.expectedVersion = expectedVersion;
        });
    }

    /** The fields of a request, to be set by name. */
    public static final class Builder {
        public @Nullable String space;
        public @Nullable String scope;
        public @Nullable String key;
        public @Nullable String content;
        public @Nullable String detail;
        public @Nullable String kind;
        public @Nullable String tier;
        public @Nullable Integer importance;
        public @Nullable List<@Nullable String> tags;
        public @Nullable String confidence;
        public @Nullable String validFrom;
        public @Nullable String expiresAt;
        public @Nullable Boolean forceReview;
        public @Nullable String status;
        public @Nullable Integer expectedVersion;
        public @Nullable String origin;
        public @Nullable List<@Nullable String> supersedes;
        public @Nullable Map<String, @Nullable Object> metadata;

        private MemoryRequest build() {
            return new MemoryRequest(
                    space,
                    scope,
                    key,
                    content,
                    detail,
                    kind,
                    tier,
                    importance,
                    tags,
                    confidence,
                    validFrom,
                    expiresAt,
                    forceReview,
                    status,
                    expectedVersion,
                    origin,
                    supersedes,
                    metadata);
        }
    }
}
