package dev.cairn.formats.export;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The first line of an export file.
 *
 * @param origin identifies the source; together with an item's {@code ref}, it shows whether the item was imported
 *     before
 * @param exportedAt when the export was made; a file that has this must end with {@link #END}
 * @param erasures the space's erasure counter at the time of the export
 */
public record ExportHeader(
        String format,
        int version,
        String origin,
        @Nullable Instant exportedAt,
        @Nullable Long erasures) {
    public static final String FORMAT = "cairn";
    public static final int VERSION = 1;

    /** The last line of an export. A file without it was cut short. */
    public static final String END = "{\"type\":\"end\"}";

    /** Creates the header for items that were converted from another program's files. */
    public static ExportHeader of(String origin) {
        return new ExportHeader(FORMAT, VERSION, origin, null, null);
    }
}
