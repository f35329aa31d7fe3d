package dev.cairn.cli.doctor;

import java.util.Arrays;
import java.util.regex.Pattern;

/** Warns of a pgvector version whose vacuuming can damage an HNSW index. */
final class PgvectorCheck {
    private static final int[] FIXED_IN = {0, 8, 4};
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private PgvectorCheck() {}

    /** Checks the version. An empty one, from a server that does not report it, is skipped. */
    static void run(String version, DoctorReport report) {
        int[] parts = NUMBER.matcher(version)
                .results()
                .mapToInt(part -> Integer.parseInt(part.group()))
                .toArray();
        if (Arrays.compare(parts, FIXED_IN) >= 0) {
            report.ok("pgvector", version);
        } else if (parts.length > 0) {
            report.warn(
                    "pgvector",
                    version + " can damage the HNSW index of a large scope when it vacuums; 0.8.4 mends that. No stored"
                            + " text is at risk. docs/guides/operate.md says how to get a newer one.");
        }
    }
}
