package dev.cairn.evals.data;

import dev.cairn.evals.data.LabelledConversation.Turn;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Holds one chunk of a turn, for systems that are given chunks instead of whole turns. */
public record TurnPiece(Turn turn, String text) {
    /**
     * Splits a turn into pieces of at most {@code maxChars}. It splits between sentences if it can, otherwise between
     * words, and as a last resort between characters.
     */
    public static List<TurnPiece> of(Turn turn, int maxChars) {
        String content = turn.content();
        List<BreakIterator> boundaries = List.of(
                BreakIterator.getSentenceInstance(Locale.ROOT),
                BreakIterator.getLineInstance(Locale.ROOT),
                BreakIterator.getCharacterInstance(Locale.ROOT));
        boundaries.forEach(boundary -> boundary.setText(content));
        List<TurnPiece> pieces = new ArrayList<>();
        int start = 0;
        while (start < content.length()) {
            int end = content.length() - start <= maxChars ? content.length() : cut(boundaries, start, maxChars);
            String text = content.substring(start, end).strip();
            if (!text.isEmpty()) {
                pieces.add(new TurnPiece(turn, text));
            }
            start = end;
        }
        return pieces;
    }

    /** Returns the text prefixed with the speaker's name, which is the form that Cairn indexes too. */
    public String withSpeaker() {
        return prefix(turn) + text;
    }

    public static String prefix(Turn turn) {
        return turn.name() == null ? "" : turn.name() + ": ";
    }

    private static int cut(List<BreakIterator> boundaries, int start, int maxChars) {
        return boundaries.stream()
                .mapToInt(boundary -> boundary.preceding(start + maxChars + 1))
                .filter(end -> end > start + maxChars / 2)
                .findFirst()
                .orElse(start + maxChars);
    }
}
