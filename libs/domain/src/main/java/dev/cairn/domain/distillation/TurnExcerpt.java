package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;

/**
 * The part of a turn that a model is shown: all of it, unless it is very long.
 *
 * @param number what the model calls the turn
 * @param context whether it was distilled before, and is shown again only so that what follows makes sense
 */
record TurnExcerpt(Turn turn, int number, int start, int end, boolean context) {
    String text() {
        return turn.text().substring(start, end);
    }

    Role role() {
        return turn.role();
    }

    /** A stretch of {@link #text()}, as a place in the turn. */
    Span span(int from, int to) {
        return new Span(turn.id(), start + from, start + to);
    }
}
