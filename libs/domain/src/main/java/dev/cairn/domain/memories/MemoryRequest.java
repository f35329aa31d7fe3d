package dev.cairn.domain.memories;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.cairn.core.memory.Tier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A memory, or an edit of one, as a caller sends it.
 *
 * @param confidence low, medium, high, or a number from 0 to 1
 * @param expiresAt in an edit, an empty string removes the expiry
 * @param origin whose words it rests on; by default, and at best, {@code user} for a person and {@code assistant} for an agent
 * @param supersedes ids or keys of memories that this one ends; not in an edit
 * @param status only in an edit
 * @param expectedVersion only in an edit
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
        @Nullable List<@Nullable String> supersedes) {

    /** New words under a key, with every other field left as it is. */
    public static MemoryRequest wording(
            @Nullable String scope, @Nullable String key, String content, @Nullable String validFrom) {
        return new MemoryRequest(
                null, scope, key, content, null, null, null, null, null, null, validFrom, null, null, null, null, null,
                null);
    }

    /** A new memory of a kind, with every other field at its default. */
    public static MemoryRequest ofKind(String scope, String kind, String content, String validFrom) {
        return new MemoryRequest(
                null, scope, null, content, null, kind, null, null, null, null, validFrom, null, null, null, null, null,
                null);
    }

    /** Another tier, with every other field left as it is. */
    public static MemoryRequest tiering(Tier tier, int expectedVersion) {
        return new MemoryRequest(
                null,
                null,
                null,
                null,
                null,
                null,
                tier.label(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                expectedVersion,
                null,
                null);
    }
}
