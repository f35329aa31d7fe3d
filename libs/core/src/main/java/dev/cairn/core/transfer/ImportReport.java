package dev.cairn.core.transfer;

import java.util.List;
import java.util.Map;

/**
 * An import job's result so far. Counts are by type of item.
 *
 * @param skippedItems the first of the skips
 */
public record ImportReport(
        boolean dryRun,
        Map<String, Long> added,
        Map<String, Long> updated,
        Map<String, Long> unchanged,
        long queuedForReview,
        long skipped,
        List<Skip> skippedItems) {
    public static ImportReport empty(boolean dryRun) {
        return new ImportReport(dryRun, Map.of(), Map.of(), Map.of(), 0, 0, List.of());
    }

    public ImportReport withSkips(long count, List<Skip> first) {
        return new ImportReport(dryRun, added, updated, unchanged, queuedForReview, count, first);
    }
}
