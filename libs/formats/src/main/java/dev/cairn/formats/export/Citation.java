package dev.cairn.formats.export;

import org.jspecify.annotations.Nullable;

/**
 * Words of a turn. An import looks for them again, and takes {@code start} only as a hint.
 *
 * @param quote null for the whole turn
 */
public record Citation(
        String session, int line, int start, @Nullable String quote) {}
