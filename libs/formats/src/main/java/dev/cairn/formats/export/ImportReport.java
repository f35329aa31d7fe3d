package dev.cairn.formats.export;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An import job's result so far. Counts are by type of item.
 *
 * @param ended the ids of the memories that this import archived, because the notes that they were made from are no
 *     longer in the notes file
 * @param skippedItems the first page of the skipped items
 */
public record ImportReport(
        boolean dryRun,
        Map<String, Long> added,
        Map<String, Long> updated,
        Map<String, Long> unchanged,
        List<String> ended,
        long queuedForReview,
        long skipped,
        List<SkippedItem> skippedItems) {
    /** Treats a missing {@code ended} as empty, since reports that an older version stored do not have it. */
    public ImportReport {
        ended = Objects.requireNonNullElse(ended, List.of());
    }

    public static ImportReport empty(boolean dryRun) {
        return new ImportReport(dryRun, Map.of(), Map.of(), Map.of(), List.of(), 0, 0, List.of());
    }

    public ImportReport withSkips(long count, List<SkippedItem> first) {
        return new ImportReport(dryRun, added, updated, unchanged, ended, queuedForReview, count, first);
    }
}
