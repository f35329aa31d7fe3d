package dev.cairn.formats.export;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The first line of an export file.
 *
 * @param origin identifies the space or program that the file came from. An import uses it, with an item's {@code ref},
 *     to recognize an item that was imported before
 * @param exportedAt when the export was made; a file that has this must end with {@link #END}
 * @param erasures how many erasures the space had run at the time of the export, so that an import into the same space
 *     can tell whether the file may hold text that has been erased since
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
