package dev.cairn.store.index;

import java.util.List;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Runs a periodic scan over all scopes. After a scan that found nothing, further scans are skipped until the database
 * changes.
 */
final class ChangeAwareScan {
    private record ScanState(String snapshot, Object subject) {}

    private volatile @Nullable ScanState empty;

    /**
     * Runs the scan and returns what it finds. The scan is skipped if the last one found nothing, and neither the
     * database nor {@code subject} (the scan's other input) has changed since. The database is unchanged if its
     * PostgreSQL snapshot is the same.
     */
    <T> List<T> run(Handle handle, Object subject, Supplier<List<T>> scan) {
        ScanState now = new ScanState(
                handle.select("select cast(pg_current_snapshot() as text)")
                        .mapTo(String.class)
                        .one(),
                subject);
        if (now.equals(empty)) {
            return List.of();
        }
        List<T> found = scan.get();
        empty = found.isEmpty() ? now : null;
        return found;
    }
}
