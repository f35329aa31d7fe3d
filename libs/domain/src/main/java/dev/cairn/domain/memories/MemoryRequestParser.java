package dev.cairn.domain.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Draft.Field;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.ContentLength;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Metadata;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.core.text.Times;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.RequestLimits;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Validates and redacts a memory request, and converts it to a {@link Draft}: a memory that is ready to be written. */
@Singleton
public class MemoryRequestParser {
    private static final int MAX_TAGS = 50;
    private static final int MAX_IMPORTANCE = 10;

    private final Redactor redactor;
    private final RequestLimits limits;

    MemoryRequestParser(Redactor redactor, RequestLimits limits) {
        this.redactor = redactor.keepingEmails();
        this.limits = limits;
    }

    Draft write(Caller caller, MemoryRequest request) {
        return draft(caller, request, key(request.key()), content(request), Confidence.HIGH.value(), null);
    }

    /** Converts a request to edit the memory into a draft. Fields that the request leaves out keep their values. */
    Draft edit(Caller caller, MemoryRequest request, Memory memory) {
        String content = request.content() == null ? memory.content() : content(request);
        return draft(caller, request, memory.key(), content, memory.confidence(), memory);
    }

    /**
     * Validates and redacts an imported memory version's content and attributes, with the same limits as for a request.
     */
    public Claim checked(Claim claim) {
        return new Claim(
                text("content", claim.content()),
                claim.detail() == null || claim.detail().isBlank() ? null : text("detail", claim.detail()),
                claim.kind(),
                claim.tier(),
                importance(claim.importance()),
                tags(new ArrayList<>(claim.tags())),
                tags(new ArrayList<>(claim.cues())),
                claim.origin(),
                claim.expiresAt(),
                Metadata.redacted(claim.metadata(), redactor));
    }

    private Draft draft(
            Caller caller,
            MemoryRequest request,
            @Nullable String key,
            String content,
            double confidence,
            @Nullable Memory edited) {
        Instant validFrom = Times.parse("valid_from", request.validFrom());
        Claim claim = new Claim(
                content,
                request.detail() == null || request.detail().isBlank() ? null : text("detail", request.detail()),
                request.kind() == null ? Kind.FACT : Kind.parse("kind", request.kind()),
                request.tier() == null ? Tier.NORMAL : Labelled.parse(Tier.class, "tier", request.tier()),
                importance(request.importance()),
                tags(request.tags()),
                List.of(),
                origin(caller, request).orElse(Actor.of(caller).origin()),
                Times.parse("expires_at", request.expiresAt()),
                Metadata.redacted(request.metadata(), redactor));
        return new Draft(
                key,
                claim,
                stated(caller, request, validFrom),
                request.confidence() == null ? confidence : confidence(request.confidence()),
                validFrom != null ? validFrom : now(edited),
                List.of(),
                edited != null && content.equals(edited.content())
                        ? edited.current().completeness()
                        : null,
                Actor.of(caller),
                Boolean.TRUE.equals(request.forceReview()));
    }

    /** Returns when an edit takes effect: now, or when the memory's current version begins if that is in the future. */
    private static Instant now(@Nullable Memory edited) {
        Instant now = Times.now();
        return edited != null && edited.current().validFrom().isAfter(now)
                ? edited.current().validFrom()
                : now;
    }

    private static Set<Field> stated(Caller caller, MemoryRequest request, @Nullable Instant validFrom) {
        Set<Field> stated = EnumSet.allOf(Field.class);
        stated.removeIf(field -> null
                == switch (field) {
                    case DETAIL -> request.detail();
                    case KIND -> request.kind();
                    case TIER -> request.tier();
                    case IMPORTANCE -> request.importance();
                    case TAGS -> request.tags();
                    case METADATA -> request.metadata();
                    case EXPIRY -> request.expiresAt();
                    case VALID_FROM -> validFrom;
                    case ORIGIN -> origin(caller, request).orElse(null);
                });
        return stated;
    }

    /** Returns the origin that the request gives, unless it is more trusted than the caller's own. */
    private static Optional<Origin> origin(Caller caller, MemoryRequest request) {
        return Optional.ofNullable(request.origin())
                .map(label -> Labelled.parse(Origin.class, "origin", label))
                .filter(given -> given.atMost(Actor.of(caller).origin()) == given);
    }

    public @Nullable String key(@Nullable String sent) {
        String key = FieldChecks.name("key", sent);
        if (key == null) {
            return null;
        }
        // A key with a secret is refused and not redacted, because redacting could make two keys equal.
        if (redactor.redact(key).count() > 0) {
            throw CairnException.invalid("secret_in_key", "key looks like a secret; name the subject instead.");
        }
        if (key.strip().matches("\\d+")) {
            throw CairnException.invalid(
                    "invalid_key", "A key of digits alone would be taken for an id; add a letter.");
        }
        return FieldChecks.requireNoInstruction("key", key.strip());
    }

    private String content(MemoryRequest request) {
        String content = FieldChecks.required("content", request.content());
        if (ContentLength.of(content) < limits.memoryMinChars() && !Boolean.TRUE.equals(request.forceReview())) {
            throw CairnException.invalid(
                    "content_too_short",
                    "content needs at least " + limits.memoryMinChars()
                            + " characters (CAIRN_LIMITS_MEMORY_MIN_CHARS); write one self-contained sentence.");
        }
        // Refuses content that is a single word and reads as a secret when it is paired with the key. Under a key such
        // as db-password, a single word is the password itself.
        if (request.key() != null
                && content.strip().chars().noneMatch(Character::isWhitespace)
                && redactor.redact("\"" + request.key() + "\": \"" + content.strip() + "\"")
                                .count()
                        > 0) {
            throw CairnException.invalid(
                    "secret_in_value",
                    "The key and the content read as a secret and its name. Say where it is kept instead.");
        }
        return text("content", content);
    }

    private String text(String field, String text) {
        if (text.codePointCount(0, text.length()) > limits.memoryChars()) {
            throw CairnException.tooLarge(
                    "content_too_long",
                    field + " may have at most " + limits.memoryChars()
                            + " characters (CAIRN_LIMITS_MEMORY_CHARS); split it.");
        }
        return redactor.redact(RecalledBlockRemover.strip(text)).text().strip();
    }

    private List<String> tags(@Nullable List<@Nullable String> tags) {
        if (tags == null) {
            return List.of();
        }
        if (tags.size() > MAX_TAGS) {
            throw CairnException.invalid("too_many_tags", "tags may hold at most " + MAX_TAGS + " entries.");
        }
        return tags.stream()
                .map(tag -> FieldChecks.name("A tag", tag))
                .filter(Objects::nonNull)
                .map(tag -> redactor.redact(tag).text().strip())
                .distinct()
                .toList();
    }

    private static int importance(@Nullable Integer importance) {
        if (importance != null && (importance < 1 || importance > MAX_IMPORTANCE)) {
            throw CairnException.invalid("invalid_importance", "importance must be from 1 to " + MAX_IMPORTANCE + ".");
        }
        return Objects.requireNonNullElse(importance, Claim.DEFAULT_IMPORTANCE);
    }

    private static double confidence(String text) {
        if (text.matches("0(\\.\\d+)?|1(\\.0+)?")) {
            return Double.parseDouble(text);
        }
        return Labelled.find(Confidence.class, text)
                .orElseThrow(() -> CairnException.invalid(
                        "invalid_confidence", "confidence must be low, medium, high or a number from 0 to 1."))
                .value();
    }
}
