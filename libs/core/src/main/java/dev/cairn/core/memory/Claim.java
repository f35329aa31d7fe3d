package dev.cairn.core.memory;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.text.Metadata;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content and attributes of one version of a memory. Its text is already redacted.
 *
 * @param importance from 1 to 10
 * @param cues extra search terms, which are indexed but never shown
 */
public record Claim(
        String content,
        @Nullable String detail,
        Kind kind,
        Tier tier,
        int importance,
        List<String> tags,
        List<String> cues,
        Origin origin,
        @Nullable Instant expiresAt,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> metadata) {
    public static final int DEFAULT_IMPORTANCE = 5;

    public Claim {
        tags = List.copyOf(tags);
        cues = List.copyOf(cues);
        metadata = Metadata.copyOf(metadata);
    }

    /** Creates a fact from the user, with the default for every other field. */
    public static Claim of(String content) {
        return new Claim(
                content,
                null,
                Kind.FACT,
                Tier.NORMAL,
                DEFAULT_IMPORTANCE,
                List.of(),
                List.of(),
                Origin.USER,
                null,
                Map.of());
    }

    public Claim withContent(String other) {
        return new Claim(other, detail, kind, tier, importance, tags, cues, origin, expiresAt, metadata);
    }

    /** Replaces the content, and drops the detail and cues, which described the old content. */
    public Claim reworded(String other) {
        return new Claim(other, null, kind, tier, importance, tags, List.of(), origin, expiresAt, metadata);
    }

    public Claim from(Origin other) {
        return new Claim(content, detail, kind, tier, importance, tags, cues, other, expiresAt, metadata);
    }

    public Claim expiring(@Nullable Instant time) {
        return new Claim(content, detail, kind, tier, importance, tags, cues, origin, time, metadata);
    }

    public Claim withDetail(@Nullable String other) {
        return new Claim(content, other, kind, tier, importance, tags, cues, origin, expiresAt, metadata);
    }

    public Claim ofKind(Kind other) {
        return new Claim(content, detail, other, tier, importance, tags, cues, origin, expiresAt, metadata);
    }

    public Claim inTier(Tier other) {
        return new Claim(content, detail, kind, other, importance, tags, cues, origin, expiresAt, metadata);
    }

    public Claim withImportance(int other) {
        return new Claim(content, detail, kind, tier, other, tags, cues, origin, expiresAt, metadata);
    }

    public Claim withTags(List<String> other) {
        return new Claim(content, detail, kind, tier, importance, other, cues, origin, expiresAt, metadata);
    }

    public Claim withCues(List<String> other) {
        return new Claim(content, detail, kind, tier, importance, tags, other, origin, expiresAt, metadata);
    }

    public Claim withMetadata(Map<String, Object> other) {
        return new Claim(content, detail, kind, tier, importance, tags, cues, origin, expiresAt, other);
    }

    /** Returns the texts of each field in which a writer can put any words, by field name. The admission gate checks them. */
    public Map<String, List<String>> freeTexts() {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        texts.put("content", List.of(content));
        texts.put("detail", Stream.ofNullable(detail).toList());
        texts.put("tags", tags);
        texts.put("cues", cues);
        texts.put("metadata", metadata.values().stream().map(Object::toString).toList());
        return texts;
    }

    /** Whether the fields that a merge could not combine are equal in both claims. */
    public boolean canMergeWith(Claim other) {
        return Objects.equals(expiresAt, other.expiresAt) && metadata.equals(other.metadata);
    }
}
