package dev.cairn.formats.export;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The first line of a file.
 *
 * @param origin names where the items come from; with an item's {@code ref} it tells one that was imported before
 * @param exportedAt set by an export, which must then close with {@link #END}
 * @param erasures how many erasures the space had seen by then
 */
public record ExportHeader(
        String format,
        int version,
        String origin,
        @Nullable Instant exportedAt,
        @Nullable Long erasures) {
    public static final String FORMAT = "cairn";
    public static final int VERSION = 1;

    /** The last line of an export, by which one that was cut short is known. */
    public static final String END = "{\"type\":\"end\"}";

    /** For items that were converted from another program's files. */
    public static ExportHeader of(String origin) {
        return new ExportHeader(FORMAT, VERSION, origin, null, null);
    }
}
