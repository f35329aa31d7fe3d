package dev.cairn.core.memory;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Actor;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A memory that is about to be written: its redacted content and attributes (the {@link Claim}), and the details of the
 * write.
 *
 * @param stated the fields that the writer set; the others are inherited from the version that is replaced, if any
 * @param forceReview whether to hold the memory for review, instead of rejecting it, if the admission gate (the check
 *     of a new memory's content) refuses it
 */
public record Draft(
        @Nullable String key,
        Claim claim,
        Set<Field> stated,
        double confidence,
        Instant validFrom,
        List<Span> evidence,
        @Nullable Completeness completeness,
        Actor actor,
        boolean forceReview) {

    /** The optional fields of a write. */
    public enum Field {
        DETAIL,
        KIND,
        TIER,
        IMPORTANCE,
        TAGS,
        EXPIRY,
        VALID_FROM,
        ORIGIN,
        METADATA
    }

    /** Creates a draft with no key, no evidence and no {@link Completeness} rating. */
    public static Draft of(Claim claim, Set<Field> stated, double confidence, Instant validFrom, Actor actor) {
        return new Draft(null, claim, stated, confidence, validFrom, List.of(), null, actor, false);
    }

    /** Returns the fields in which a claim differs from the defaults. The origin is never included. */
    public static Set<Field> chosenIn(Claim claim) {
        Set<Field> chosen = changedIn(claim, Claim.of(claim.content()));
        chosen.remove(Field.ORIGIN);
        return chosen;
    }

    /** Returns the fields in which a claim differs from an earlier claim. */
    public static Set<Field> changedIn(Claim claim, Claim earlier) {
        Set<Field> changed = EnumSet.allOf(Field.class);
        changed.removeIf(field -> switch (field) {
            case DETAIL -> Objects.equals(claim.detail(), earlier.detail());
            case KIND -> claim.kind() == earlier.kind();
            case TIER -> claim.tier() == earlier.tier();
            case IMPORTANCE -> claim.importance() == earlier.importance();
            case TAGS -> claim.tags().equals(earlier.tags());
            case METADATA -> claim.metadata().equals(earlier.metadata());
            case EXPIRY -> Objects.equals(claim.expiresAt(), earlier.expiresAt());
            case ORIGIN -> claim.origin() == earlier.origin();
            case VALID_FROM -> true;
        });
        return changed;
    }

    /**
     * Returns the claim, with the fields that the writer left out copied from {@code previous}. An expiry that has
     * passed is not copied.
     */
    public Claim over(Claim previous) {
        boolean sameText = claim.content().equals(previous.content());
        boolean lapsed = previous.expiresAt() != null && !previous.expiresAt().isAfter(validFrom);
        return new Claim(
                claim.content(),
                stated.contains(Field.DETAIL) || claim.detail() != null ? claim.detail() : previous.detail(),
                stated.contains(Field.KIND) ? claim.kind() : previous.kind(),
                stated.contains(Field.TIER) ? claim.tier() : previous.tier(),
                stated.contains(Field.IMPORTANCE) ? claim.importance() : previous.importance(),
                stated.contains(Field.TAGS) ? claim.tags() : previous.tags(),
                sameText && claim.cues().isEmpty() ? previous.cues() : claim.cues(),
                sameText && !stated.contains(Field.ORIGIN) ? keptOrigin(previous) : claim.origin(),
                stated.contains(Field.EXPIRY) || lapsed ? claim.expiresAt() : previous.expiresAt(),
                stated.contains(Field.METADATA) || !claim.metadata().isEmpty()
                        ? claim.metadata()
                        : previous.metadata());
    }

    public Draft withKey(@Nullable String other) {
        return new Draft(other, claim, stated, confidence, validFrom, evidence, completeness, actor, forceReview);
    }

    public Draft from(Instant time) {
        return new Draft(key, claim, stated, confidence, time, evidence, completeness, actor, forceReview);
    }

    public Draft withContent(String content) {
        return withClaim(claim.withContent(content));
    }

    public Draft withClaim(Claim other) {
        return new Draft(key, other, stated, confidence, validFrom, evidence, completeness, actor, forceReview);
    }

    public Draft citing(List<Span> spans) {
        return new Draft(key, claim, stated, confidence, validFrom, spans, completeness, actor, forceReview);
    }

    public Draft withCompleteness(@Nullable Completeness other) {
        return new Draft(key, claim, stated, confidence, validFrom, evidence, other, actor, forceReview);
    }

    public Draft withConfidence(double other) {
        return new Draft(key, claim, stated, other, validFrom, evidence, completeness, actor, forceReview);
    }

    /**
     * Returns the origin for a write that leaves the content unchanged. That is the previous origin, unless the write
     * brings a new detail, in which case it is the less trusted of the two origins.
     */
    private Origin keptOrigin(Claim previous) {
        return claim.detail() == null || claim.detail().equals(previous.detail())
                ? previous.origin()
                : previous.origin().atMost(claim.origin());
    }

    /** Whether the writer sent one of the {@link Claim#freeTexts} other than the content. Only an LLM writes cues. */
    public boolean statesOtherFreeText() {
        return stated.contains(Field.DETAIL) || stated.contains(Field.TAGS) || stated.contains(Field.METADATA);
    }

    /**
     * Whether the writer sent a value to filter by that the stored claim lacks. Such a draft is not a repeat of that
     * claim even if the words are the same, because the value would be lost.
     */
    public boolean hasOtherFilterValuesThan(Claim stored) {
        return stated.contains(Field.METADATA)
                && !claim.metadata().isEmpty()
                && !claim.metadata().equals(stored.metadata());
    }
}
