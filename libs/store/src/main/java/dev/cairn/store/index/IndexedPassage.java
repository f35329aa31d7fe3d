package dev.cairn.store.index;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.store.archive.ArchiveCipher;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The index entry of a passage. It has the passage's position and metadata, but not its text.
 *
 * @param ordinal the passage's position in its turn, from 0
 * @param exchange the line number of the user's prompt that the passage follows or is part of
 * @param traits bit flags that describe the passage's wording, for ranking
 */
public record IndexedPassage(
        long entryId,
        long scopeId,
        Span span,
        long sessionId,
        int line,
        int ordinal,
        int exchange,
        Role role,
        @Nullable String speaker,
        Instant at,
        int traits) {
    static final String COLUMNS = """
            e.id, e.shelf_id, e.turn_id, e.span_start, e.span_end, e.session_id, e.line, e.ordinal, e.role, e.speaker,
            (date_part('epoch', e.at) * 1000)::bigint, e.traits, coalesce(e.exchange, e.line)
            """;

    public int length() {
        return span.end() - span.start();
    }

    /** Reads {@link #COLUMNS} by position, since a search reads hundreds of these rows. */
    static IndexedPassage read(ResultSet row, ArchiveCipher cipher) throws SQLException {
        return new IndexedPassage(
                row.getLong(1),
                row.getLong(2),
                new Span(row.getLong(3), row.getInt(4), row.getInt(5)),
                row.getLong(6),
                row.getInt(7),
                row.getInt(8),
                row.getInt(13),
                Role.valueOf(row.getString(9).toUpperCase(Locale.ROOT)),
                cipher.revealSpeaker(row.getString(10)),
                Instant.ofEpochMilli(row.getLong(11)),
                row.getInt(12));
    }
}
