package dev.cairn.domain.distillation;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * One memory as a model proposed it. Nothing in it is checked yet, and a field that was left out is empty.
 *
 * @param position its place in the reply, from 1
 * @param assent the words with which the user accepted what the assistant proposed
 * @param scope {@code global} for what holds in every project
 * @param evidenceTurns the turn numbers that it cites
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

    /** Longer than any name; a model sometimes puts the whole claim there. */
    private static final int MAX_KEY_CHARS = 80;

    /** The id as a key; empty if nothing is left of it, or only digits, which would be taken for a memory's number. */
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
            // Summaries are Cairn's own, made from many memories.
            return known == Kind.SUMMARY ? Kind.FACT : known;
        } catch (CairnException unknown) {
            return Kind.FACT;
        }
    }

    /** Whether it is something that only the user can settle. */
    boolean isChoice() {
        return knownKind() == Kind.DECISION || isAboutTheUser();
    }

    boolean isAboutTheUser() {
        return Set.of(Kind.PREFERENCE, Kind.CONSTRAINT, Kind.PROFILE).contains(knownKind());
    }

    /** Whether the model gives it as something that the assistant found out or did. */
    boolean isFinding() {
        return !isChoice() && (knownKind() == Kind.PROCEDURE || sourceType.equalsIgnoreCase(Origin.ASSISTANT.label()));
    }

    boolean cites(int turn) {
        return evidenceTurns.stream().anyMatch(first -> first <= turn)
                && evidenceTurns.stream().anyMatch(last -> last >= turn);
    }
}
