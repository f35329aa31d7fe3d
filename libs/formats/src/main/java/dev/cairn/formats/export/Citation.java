package dev.cairn.formats.export;

import org.jspecify.annotations.Nullable;

/**
 * An exported quote from a turn. An import searches the turn for the quote, and takes {@code start} only as a hint.
 *
 * @param quote null if the whole turn is cited
 */
public record Citation(
        String session, int line, int start, @Nullable String quote) {}
