package dev.cairn.core.memory;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a memory says. Its text is redacted.
 *
 * @param importance from 1 to 10
 * @param cues further words to find it by; indexed, never shown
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
        @Nullable Instant expiresAt) {
    public static final int DEFAULT_IMPORTANCE = 5;

    public Claim {
        tags = List.copyOf(tags);
        cues = List.copyOf(cues);
    }

    /** A user's plain fact, with every default. */
    public static Claim of(String content) {
        return new Claim(
                content, null, Kind.FACT, Tier.NORMAL, DEFAULT_IMPORTANCE, List.of(), List.of(), Origin.USER, null);
    }

    public Claim withContent(String other) {
        return new Claim(other, detail, kind, tier, importance, tags, cues, origin, expiresAt);
    }

    /** Other words, without the detail and cues that went with the old ones. */
    public Claim reworded(String other) {
        return new Claim(other, null, kind, tier, importance, tags, List.of(), origin, expiresAt);
    }

    public Claim from(Origin other) {
        return new Claim(content, detail, kind, tier, importance, tags, cues, other, expiresAt);
    }

    public Claim expiring(@Nullable Instant time) {
        return new Claim(content, detail, kind, tier, importance, tags, cues, origin, time);
    }

    public Claim withDetail(@Nullable String other) {
        return new Claim(content, other, kind, tier, importance, tags, cues, origin, expiresAt);
    }

    public Claim ofKind(Kind other) {
        return new Claim(content, detail, other, tier, importance, tags, cues, origin, expiresAt);
    }

    public Claim inTier(Tier other) {
        return new Claim(content, detail, kind, other, importance, tags, cues, origin, expiresAt);
    }

    public Claim withImportance(int other) {
        return new Claim(content, detail, kind, tier, other, tags, cues, origin, expiresAt);
    }

    public Claim withTags(List<String> other) {
        return new Claim(content, detail, kind, tier, importance, other, cues, origin, expiresAt);
    }

    public Claim withCues(List<String> other) {
        return new Claim(content, detail, kind, tier, importance, tags, other, origin, expiresAt);
    }
}
