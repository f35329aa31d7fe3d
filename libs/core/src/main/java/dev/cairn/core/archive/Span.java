package dev.cairn.core.archive;

/**
 * A range of a turn's text, in UTF-16 units, the end excluded. Other rows quote a turn by a span, never by copying its
 * text.
 */
public record Span(long turnId, int start, int end) {
    public String of(String turnText) {
        return turnText.substring(Math.min(start, turnText.length()), Math.min(end, turnText.length()));
    }
}
