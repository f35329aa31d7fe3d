package dev.cairn.domain.distillation;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One memory as a model proposed it. Nothing in it is checked yet, and a field that was left out is empty.
 *
 * @param position its place in the reply, from 1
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

    boolean cites(int turn) {
        return evidenceTurns.stream().anyMatch(first -> first <= turn)
                && evidenceTurns.stream().anyMatch(last -> last >= turn);
    }
}
