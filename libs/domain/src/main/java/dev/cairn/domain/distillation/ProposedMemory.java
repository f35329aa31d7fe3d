package dev.cairn.domain.distillation;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A memory as a model proposed it, before any check. A field that the model left out is empty.
 *
 * @param position its position in the reply, counted from 1
 * @param assent the words with which the user accepted the assistant's proposal
 * @param scope {@code global} if the memory applies to every project
 * @param evidenceTurns the numbers of the turns that it cites
 */
record ProposedMemory(
        int position,
        String id,
        String content,
        String detail,
        String kind,
        String confidence,
        String sourceType,
        String completeness,
        String quote,
        String assent,
        String scope,
        List<Integer> evidenceTurns,
        String validFrom,
        String validTo,
        String eventDate,
        List<String> cues) {

    /** Keys are cut to this length, because a model sometimes puts the whole claim in the id. */
    private static final int MAX_KEY_CHARS = 80;

    /**
     * Converts an id to a key. Returns empty if that leaves nothing, or only digits, which would look like a memory id.
     */
    static Optional<String> key(String id) {
        String slug = id.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-");
        return Optional.of(cut(slug, MAX_KEY_CHARS).replaceAll("^-|-$", "")).filter(key -> !key.matches("\\d*"));
    }

    static String cut(String text, int codePoints) {
        return text.substring(
                0, text.offsetByCodePoints(0, Math.min(codePoints, text.codePointCount(0, text.length()))));
    }

    Kind knownKind() {
        try {
            Kind known = Kind.parse("kind", kind);
            // Only Cairn writes summaries, so a proposed summary is stored as a fact.
            return known == Kind.SUMMARY ? Kind.FACT : known;
        } catch (CairnException unknown) {
            return Kind.FACT;
        }
    }

    /**
     * Returns whether the memory is a decision, or the user's preference, constraint or profile. Only the user can
     * confirm such a memory.
     */
    boolean isChoice() {
        return knownKind() == Kind.DECISION || isAboutTheUser();
    }

    boolean isAboutTheUser() {
        return Set.of(Kind.PREFERENCE, Kind.CONSTRAINT, Kind.PROFILE).contains(knownKind());
    }

    /** Returns whether the model presents the memory as something that the assistant found out or did. */
    boolean isFinding() {
        return !isChoice() && (knownKind() == Kind.PROCEDURE || sourceType.equalsIgnoreCase(Origin.ASSISTANT.label()));
    }

    boolean cites(int turn) {
        return evidenceTurns.stream().anyMatch(first -> first <= turn)
                && evidenceTurns.stream().anyMatch(last -> last >= turn);
    }
}
