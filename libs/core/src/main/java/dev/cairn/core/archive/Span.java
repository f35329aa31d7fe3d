package dev.cairn.core.archive;

/**
 * A range of a turn's text in UTF-16 units, with an exclusive end. Other tables quote a turn by span, not by copying.
 */
public record Span(long turnId, int start, int end) {
    public String of(String turnText) {
        return turnText.substring(Math.min(start, turnText.length()), Math.min(end, turnText.length()));
    }
}
