package dev.cairn.core.archive;

/** A stretch of a turn's text, in UTF-16 units, the end excluded. Everything but the turn itself quotes this way. */
public record Span(long turnId, int start, int end) {
    public String of(String turnText) {
        return turnText.substring(Math.min(start, turnText.length()), Math.min(end, turnText.length()));
    }
}
