package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;

/**
 * The part of a turn that a model is shown, which is the whole turn unless it is very long.
 *
 * @param number the turn's number in the prompt
 * @param context whether it was distilled before, and is repeated only as context for the following turns
 */
record TurnExcerpt(Turn turn, int number, int start, int end, boolean context) {
    String text() {
        return turn.text().substring(start, end);
    }

    Role role() {
        return turn.role();
    }

    /** Converts a range of {@link #text()} to a span of the whole turn. */
    Span span(int from, int to) {
        return new Span(turn.id(), start + from, start + to);
    }
}
